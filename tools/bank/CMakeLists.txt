add_subdirectory(textures)
pkg_check_modules(ebur128 REQUIRED IMPORTED_TARGET libebur128)
roomtone_module(bank USES textures config media LIBRARIES PkgConfig::ebur128)
