# Makes the library roomtone_NAME from the sources in the current folder.
#   USES       the Roomtone modules that it includes
#   LIBRARIES  outside libraries that its sources, but not its headers, include
function(roomtone_module name)
    cmake_parse_arguments(PARSE_ARGV 1 module "" "" "USES;LIBRARIES")
    file(GLOB sources CONFIGURE_DEPENDS *.cpp)
    list(TRANSFORM module_USES PREPEND roomtone_)
    add_library(roomtone_${name} STATIC ${sources})
    target_link_libraries(roomtone_${name} PUBLIC ${module_USES} PRIVATE ${module_LIBRARIES})
endfunction()
