roomtone_module(textures USES base)
target_include_directories(roomtone_textures PUBLIC ${PROJECT_SOURCE_DIR}/tools)
