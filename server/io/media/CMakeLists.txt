roomtone_module(media USES base LIBRARIES PkgConfig::sndfile PkgConfig::soxr Threads::Threads)
