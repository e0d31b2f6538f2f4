# A game's own project, in C alone, which knows only the installed package.
cmake_minimum_required(VERSION 4.4)
project(Consumer LANGUAGES C)
find_package(Roomtone 0.1 REQUIRED)

foreach(library client client_static)
    add_executable(with_${library} ${SOURCE})
    target_link_libraries(with_${library} PRIVATE Roomtone::${library} m)
endforeach()
