roomtone_module(device USES dsp LIBRARIES PkgConfig::portaudio PkgConfig::soxr Threads::Threads)
