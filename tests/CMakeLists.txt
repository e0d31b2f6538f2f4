find_package(doctest REQUIRED)
find_package(rapidcheck REQUIRED)
pkg_check_modules(ebur128 REQUIRED IMPORTED_TARGET libebur128)
include(${doctest_DIR}/doctest.cmake)
# doctest 2.4.9 uses __COUNTER__ and <ciso646>.
target_compile_options(doctest::doctest INTERFACE "$<$<CXX_COMPILER_ID:Clang>:-Wno-c2y-extensions;-Wno-cpp>")

add_subdirectory(support)
add_library(roomtone_test_main OBJECT main.cpp)
target_link_libraries(roomtone_test_main PRIVATE doctest::doctest)

# Makes NAME-tests from every source under the folders given. Each test case is one test to ctest.
function(roomtone_tests name)
    cmake_parse_arguments(PARSE_ARGV 1 tests "" "" "FOLDERS;LIBRARIES")
    list(TRANSFORM tests_FOLDERS APPEND /*.cpp)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${tests_FOLDERS})
    add_executable(${name}-tests $<TARGET_OBJECTS:roomtone_test_main> ${sources})
    target_link_libraries(${name}-tests PRIVATE roomtone_support doctest::doctest ${tests_LIBRARIES})
    # A name that selects no test case would otherwise pass.
    doctest_discover_tests(${name}-tests TEST_PREFIX "${name}: " PROPERTIES TIMEOUT 600
                           SKIP_REGULAR_EXPRESSION "SKIPPED:" FAIL_REGULAR_EXPRESSION "test.cases:.?.?.?.?.0.[|]")
endfunction()

roomtone_tests(unit FOLDERS app bank core io project
               LIBRARIES roomtone_bank rapidcheck hwy::hwy PkgConfig::ebur128)
if(CMAKE_CROSSCOMPILING)
    # The part of those that tools/check-arm runs.
    roomtone_tests(engine FOLDERS core LIBRARIES rapidcheck hwy::hwy PkgConfig::ebur128)
endif()
roomtone_tests(system FOLDERS system)
add_dependencies(system-tests roomtone roomtone-sim man-page)
target_link_libraries(system-tests PRIVATE $<LINK_ONLY:Roomtone::client>)
set_property(SOURCE system/remote_test.cpp PROPERTY INCLUDE_DIRECTORIES ${PROJECT_SOURCE_DIR}/clients/c/include)

file(GLOB clients CONFIGURE_DEPENDS clients/*/CMakeLists.txt)
foreach(client IN LISTS clients)
    cmake_path(GET client PARENT_PATH folder)
    add_subdirectory(${folder})
endforeach()

add_subdirectory(fuzz)

# The one replaces malloc, as the sanitizers do, and the other measures time.
if(NOT ROOMTONE_SANITIZE)
    roomtone_tests(realtime FOLDERS realtime LIBRARIES ${CMAKE_DL_LIBS})
    file(GLOB benchmarks CONFIGURE_DEPENDS bench/*.cpp)
    add_executable(roomtone-bench ${benchmarks})
    pkg_check_modules(jack REQUIRED IMPORTED_TARGET jack)
    target_link_libraries(roomtone-bench PRIVATE roomtone_support PkgConfig::jack)
    add_dependencies(roomtone-bench roomtone roomtone-sim soundbanks)

    pkg_check_modules(openal REQUIRED IMPORTED_TARGET openal>=1.19)
    file(GLOB race CONFIGURE_DEPENDS bench/race/*.cpp)
    add_executable(roomtone-race ${race})
    target_link_libraries(roomtone-race PRIVATE roomtone_support hwy::hwy PkgConfig::openal)

    add_executable(roomtone-day long/day.cpp)
    target_link_libraries(roomtone-day PRIVATE roomtone_support)
endif()
