roomtone_module(config USES model dsp)
target_link_libraries(roomtone_config PUBLIC PkgConfig::toml)
file(GLOB source_readers CONFIGURE_DEPENDS source/*.cpp)
target_sources(roomtone_config PRIVATE ${source_readers})
