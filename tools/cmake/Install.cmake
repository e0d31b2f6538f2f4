# What `cmake --install` puts in place, beside the game library. No file holds the prefix, so the tree can move.
include(GNUInstallDirs)

set(man_page ${PROJECT_BINARY_DIR}/roomtone.1)
add_custom_command(OUTPUT ${man_page}.gz DEPENDS roomtone COMMENT "Writing the man page"
                   COMMAND roomtone man-page > ${man_page}
                   COMMAND gzip --best --no-name --force ${man_page})
add_custom_target(man-page ALL DEPENDS ${man_page}.gz)

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME server)
# `roomtone demo` goes from bin to share/roomtone, so those two are not GNUInstallDirs' to move.
install(TARGETS roomtone roomtone-sim DESTINATION bin)
install(FILES ${runtime} DESTINATION ${runtime_folder})
set_target_properties(roomtone roomtone-sim PROPERTIES INSTALL_RPATH $ORIGIN/../${runtime_folder})
install(DIRECTORY config soundbanks DESTINATION share/roomtone
        PATTERN CMakeLists.txt EXCLUDE PATTERN systemd EXCLUDE)

# systemd looks in lib, whatever the system's folder for libraries is called.
install(FILES config/systemd/roomtone@.service DESTINATION lib/systemd/system)
install(FILES config/systemd/sysusers.conf DESTINATION lib/sysusers.d RENAME roomtone.conf)

foreach(program roomtone roomtone-sim)
    install(FILES ${man_page}.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1 RENAME ${program}.1.gz)
endforeach()
install(FILES README.md CHANGELOG.md DESTINATION share/doc/roomtone)
install(DIRECTORY docs DESTINATION share/doc/roomtone)

# What a game's programmer needs besides the library, at the paths that the manual gives.
install(DIRECTORY clients proto DESTINATION share/roomtone
        REGEX "/(panel|python/build|__pycache__|[^/]*egg-info|libroomtone.so)$" EXCLUDE)

function(install_link target folder)
    get_filename_component(name ${target} NAME)
    file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/links)
    file(CREATE_LINK ${target} ${PROJECT_BINARY_DIR}/links/${name} SYMBOLIC)
    install(FILES ${PROJECT_BINARY_DIR}/links/${name} DESTINATION ${folder})
endfunction()
foreach(folder clients config proto soundbanks)
    install_link(../../roomtone/${folder} share/doc/roomtone)
endforeach()
# So the Python package works where it lies.
set(python_package share/roomtone/clients/python/src/roomtone)
file(RELATIVE_PATH library ${CMAKE_INSTALL_PREFIX}/${python_package} ${CMAKE_INSTALL_FULL_LIBDIR}/libroomtone.so)
install_link(${library} ${python_package})
