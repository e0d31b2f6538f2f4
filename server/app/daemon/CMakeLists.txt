roomtone_module(daemon USES record net device LIBRARIES spdlog::spdlog PkgConfig::systemd)

set(panel ${PROJECT_SOURCE_DIR}/clients/panel)
set(embed ${PROJECT_SOURCE_DIR}/tools/cmake/EmbedPanel.cmake)
file(GLOB_RECURSE files CONFIGURE_DEPENDS ${panel}/*.html ${panel}/*.css ${panel}/*.js ${panel}/*.svg)
add_custom_command(OUTPUT panel_files.cpp DEPENDS ${files} ${embed} VERBATIM
                   COMMAND ${CMAKE_COMMAND} -DFOLDER=${panel} "-DFILES=${files}" -DOUTPUT=panel_files.cpp -P ${embed})
target_sources(roomtone_daemon PRIVATE panel_files.cpp)
