file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(roomtone-sim ${sources})
target_include_directories(roomtone-sim PRIVATE ${PROJECT_SOURCE_DIR}/clients)
target_link_libraries(roomtone-sim PRIVATE roomtone_proto asio CLI11::CLI11 fmt::fmt)
