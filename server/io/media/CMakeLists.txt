roomtone_module(media USES model LIBRARIES PkgConfig::mpg123 PkgConfig::sndfile PkgConfig::soxr Threads::Threads)
