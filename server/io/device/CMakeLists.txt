roomtone_module(device USES dsp LIBRARIES PkgConfig::portaudio Threads::Threads)
