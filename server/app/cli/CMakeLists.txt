file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(roomtone ${sources})
target_compile_definitions(roomtone PRIVATE ROOMTONE_VERSION="${PROJECT_VERSION}")
target_link_libraries(roomtone PRIVATE roomtone_daemon roomtone_offline roomtone_bank CLI11::CLI11)
