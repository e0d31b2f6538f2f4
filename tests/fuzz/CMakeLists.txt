set(fuzzers wire scene source recording audio)
list(TRANSFORM fuzzers APPEND _fuzzer.cpp OUTPUT_VARIABLE fuzzer_sources)
set(shared_sources entry.cpp examples.cpp mutator.cpp playing.cpp)

if(NOT ROOMTONE_FUZZ)
    # It is never built, but gives tools/lint the compiler's options.
    add_library(roomtone_fuzz OBJECT EXCLUDE_FROM_ALL ${shared_sources} ${fuzzer_sources})
    target_link_libraries(roomtone_fuzz PRIVATE roomtone_support)
    return()
endif()

# Coverage leads the fuzzers, and the other tests run on the same objects. Tracing comparisons would slow the
# engine's loops, and samples take no branch that is worth following.
foreach(module IN ITEMS base config wire net load intake control tune record offline)
    target_compile_options(roomtone_${module} PRIVATE -fsanitize=fuzzer-no-link)
endforeach()
foreach(module IN ITEMS model sense resolve render engine)
    target_compile_options(roomtone_${module} PRIVATE -fsanitize-coverage=inline-8bit-counters,pc-table)
endforeach()

add_library(roomtone_fuzz STATIC ${shared_sources})
target_link_libraries(roomtone_fuzz PUBLIC roomtone_support)
add_custom_target(fuzzers)

set(short_runs 10000 1000 500 50 60)
foreach(name source runs IN ZIP_LISTS fuzzers fuzzer_sources short_runs)
    add_executable(fuzz-${name} ${source})
    target_link_libraries(fuzz-${name} PRIVATE roomtone_fuzz)
    target_link_options(fuzz-${name} PRIVATE -fsanitize=fuzzer)
    add_dependencies(fuzzers fuzz-${name})
    # Compared values include addresses, which differ from run to run.
    add_test(NAME "fuzz: ${name}" COMMAND fuzz-${name} -seed=7460 -runs=${runs} -use_cmp=0 -reload=0)
    set_tests_properties("fuzz: ${name}" PROPERTIES TIMEOUT 600)
endforeach()
