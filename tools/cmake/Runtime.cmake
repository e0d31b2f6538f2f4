# The programs bring the compiler's own libstdc++, since a box's is likely older. The system's libraries use that
# copy too: linked in statically, it would be a second one beside theirs.
set(runtime_folder lib/roomtone)
set(runtime ${PROJECT_BINARY_DIR}/${runtime_folder}/libstdc++.so.6)
# Asked for libstdc++.so.6, it might find the system's.
execute_process(COMMAND ${CMAKE_CXX_COMPILER} -print-file-name=libstdc++.so OUTPUT_VARIABLE compilers_runtime
                OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/${runtime_folder})
execute_process(COMMAND ${CMAKE_STRIP} --strip-unneeded -o ${runtime} ${compilers_runtime} COMMAND_ERROR_IS_FATAL ANY)
set(CMAKE_BUILD_RPATH ${PROJECT_BINARY_DIR}/${runtime_folder})
