roomtone_module(base LIBRARIES PkgConfig::utf8proc)
target_include_directories(roomtone_base PUBLIC ${PROJECT_SOURCE_DIR}/server)
target_link_libraries(roomtone_base PUBLIC fmt::fmt)
