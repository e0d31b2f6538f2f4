roomtone_module(device USES dsp LIBRARIES PkgConfig::alsa PkgConfig::portaudio PkgConfig::soxr Threads::Threads)
