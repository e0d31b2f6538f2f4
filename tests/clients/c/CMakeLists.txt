add_library(roomtone_client_rig STATIC rig/game.cpp rig/loopback.cpp rig/lossy_proxy.cpp)
target_link_libraries(roomtone_client_rig PUBLIC roomtone_support Roomtone::client)

roomtone_tests(client FOLDERS suite LIBRARIES roomtone_client_rig roomtone_proto)
target_include_directories(client-tests PRIVATE ${PROJECT_SOURCE_DIR}/clients)

# A game that starts its own daemon. It is also what runs under Wine.
add_executable(roomtone-probe consumer/probe.c)
target_link_libraries(roomtone-probe PRIVATE Roomtone::client_static)
add_dependencies(client-tests roomtone roomtone-probe)

# It replaces malloc, as the sanitizers do.
if(NOT ROOMTONE_SANITIZE)
    add_executable(roomtone-client-bench bench/main.cpp ../../realtime/trap.cpp)
    target_link_libraries(roomtone-client-bench PRIVATE roomtone_client_rig ${CMAKE_DL_LIBS})
    add_dependencies(roomtone-client-bench roomtone)
    add_test(NAME "client: no call allocates or locks, whether the daemon is healthy, frozen or absent"
             COMMAND roomtone-client-bench --allocations)
endif()
