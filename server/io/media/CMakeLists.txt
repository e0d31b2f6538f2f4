roomtone_module(media USES model
                LIBRARIES PkgConfig::kissfft PkgConfig::mpg123 PkgConfig::mysofa PkgConfig::sndfile PkgConfig::soxr
                          Threads::Threads)
