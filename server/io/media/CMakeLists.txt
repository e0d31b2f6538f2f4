roomtone_module(media USES model LIBRARIES PkgConfig::sndfile PkgConfig::soxr Threads::Threads)
