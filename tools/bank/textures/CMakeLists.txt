pkg_check_modules(ebur128 REQUIRED IMPORTED_TARGET libebur128)
roomtone_module(textures USES dsp LIBRARIES PkgConfig::ebur128)
target_include_directories(roomtone_textures PUBLIC ${PROJECT_SOURCE_DIR}/tools)
