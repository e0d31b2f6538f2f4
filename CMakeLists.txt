cmake_minimum_required(VERSION 3.25)
project(Roomtone VERSION 0.1.0 LANGUAGES CXX)

option(ROOMTONE_WERROR "Treat warnings as errors" OFF)
option(ROOMTONE_TESTS "Build the tests and benchmarks" ON)
set(ROOMTONE_SANITIZE "" CACHE STRING "A value for -fsanitize, such as address,undefined")

include(tools/cmake/Compiler.cmake)
include(tools/cmake/Libraries.cmake)
include(tools/cmake/Module.cmake)

add_subdirectory(proto)
add_subdirectory(server)
add_subdirectory(tools/bank)
add_subdirectory(clients/sim)
add_subdirectory(soundbanks)
