# This folder also builds alone, with nothing but protozero's headers: cmake -S clients/c -B build-client
cmake_minimum_required(VERSION 4.4)
if(NOT PROJECT_NAME STREQUAL "Roomtone")
    project(Roomtone VERSION 0.1.0 LANGUAGES C CXX)
    if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
        set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
    endif()
endif()
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)
find_package(Threads REQUIRED)
find_path(PROTOZERO_INCLUDE_DIR protozero/pbf_reader.hpp REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS src/*.cpp)
if(WIN32)
    list(FILTER sources EXCLUDE REGEX "_posix.cpp$")
    set(system_libraries ws2_32)
endif()

# A C program does not link the C++ runtime by itself. It does pick its own libgcc, shared or static.
set(runtime_libraries ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
list(REMOVE_ITEM runtime_libraries ${CMAKE_C_IMPLICIT_LINK_LIBRARIES} gcc_s)
list(REMOVE_DUPLICATES runtime_libraries)

# Only the entry points differ between the two libraries.
file(GLOB entry_points CONFIGURE_DEPENDS src/api_*.cpp)
list(REMOVE_ITEM sources ${entry_points})
add_library(roomtone_client_core OBJECT ${sources})
add_library(roomtone_client SHARED ${entry_points} $<TARGET_OBJECTS:roomtone_client_core>)
add_library(roomtone_client_static STATIC ${entry_points} $<TARGET_OBJECTS:roomtone_client_core>)
foreach(target roomtone_client_core roomtone_client roomtone_client_static)
    set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden
                          VISIBILITY_INLINES_HIDDEN ON CXX_STANDARD 23 CXX_STANDARD_REQUIRED ON CXX_SCAN_FOR_MODULES OFF)
    # Under another name, protozero's inline functions cannot be mixed up with those of a game's own version.
    target_compile_definitions(${target} PRIVATE ROOMTONE_VERSION="${PROJECT_VERSION}" protozero=roomtone_protozero)
    target_include_directories(${target} PRIVATE .. PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
                               $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
    target_include_directories(${target} SYSTEM PRIVATE ${PROTOZERO_INCLUDE_DIR})
    target_link_libraries(${target} PRIVATE Threads::Threads ${system_libraries})
endforeach()
foreach(name client client_static)
    add_library(Roomtone::${name} ALIAS roomtone_${name})
    set_target_properties(roomtone_${name} PROPERTIES OUTPUT_NAME roomtone EXPORT_NAME ${name})
endforeach()
target_link_libraries(roomtone_client_static INTERFACE "$<$<LINK_LANGUAGE:C>:${runtime_libraries}>")

target_compile_definitions(roomtone_client PRIVATE ROOMTONE_EXPORTS)
set_target_properties(roomtone_client PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION 0
                      LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
if(MINGW)
    # One roomtone.dll, which needs only Windows' own.
    set_target_properties(roomtone_client PROPERTIES PREFIX "")
    target_link_options(roomtone_client PRIVATE -static)
else()
    # It stays loaded, since a look-up or the wait for a child may outlast the last client.
    target_link_options(roomtone_client PRIVATE LINKER:-z,nodelete
                        LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/cmake/exports.map)
    if(NOT ROOMTONE_SANITIZE)
        # The game may have loaded an older one.
        target_link_options(roomtone_client PRIVATE -static-libstdc++)
    endif()
endif()

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/Roomtone)
file(RELATIVE_PATH pc_to_prefix ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_PREFIX})
file(RELATIVE_PATH prefix_to_include ${CMAKE_INSTALL_PREFIX} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
set(pc_private_libraries ${runtime_libraries} ${system_libraries} pthread)
list(TRANSFORM pc_private_libraries PREPEND -l)
list(JOIN pc_private_libraries " " pc_private_libraries)
configure_file(cmake/roomtone.pc.in roomtone.pc @ONLY)
write_basic_package_version_file(RoomtoneConfigVersion.cmake COMPATIBILITY SameMajorVersion)

install(TARGETS roomtone_client roomtone_client_static EXPORT RoomtoneTargets
        RUNTIME COMPONENT client LIBRARY COMPONENT client ARCHIVE COMPONENT client)
install(DIRECTORY include/ TYPE INCLUDE COMPONENT client)
install(EXPORT RoomtoneTargets NAMESPACE Roomtone:: DESTINATION ${package_folder} COMPONENT client)
install(FILES cmake/RoomtoneConfig.cmake ${CMAKE_CURRENT_BINARY_DIR}/RoomtoneConfigVersion.cmake
        DESTINATION ${package_folder} COMPONENT client)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/roomtone.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig
        COMPONENT client)
