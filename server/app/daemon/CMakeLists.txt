roomtone_module(daemon USES control net device LIBRARIES spdlog::spdlog)
target_link_libraries(roomtone_daemon PUBLIC readerwriterqueue)
