roomtone_module(config USES model)
target_link_libraries(roomtone_config PUBLIC PkgConfig::toml)
