# One .deb of all that is installed. tools/package makes it.
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME roomtone)
set(CPACK_PACKAGE_CONTACT "Roomtone maintainers <maintainers@roomtone.invalid>"
    CACHE STRING "Who answers for the .deb")
set(CPACK_PACKAGE_DESCRIPTION "A game says what is around the listener. Roomtone decides what that sounds
like, from a scene that a sound designer writes, and plays it on any speakers.

This package has the daemon, a systemd unit for each room, the demo with its
sounds, and the C library for games.")
set(CPACK_STRIP_FILES ON)
# Otherwise the folders take the builder's umask.
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION sound)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# tools/debian has the shlibs file, since CPack's own would offer other packages the private libstdc++.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "systemd-standalone-sysusers | systemd-sysusers")
# Many cards stay muted until its udev rule has run.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS alsa-utils)
# These lead from ALSA to a sound server. A box has none, and they bring in 400 MB of video libraries.
set(CPACK_DEBIAN_PACKAGE_SUGGESTS libasound2-plugins)
file(GLOB CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA CONFIGURE_DEPENDS tools/debian/*)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
include(CPack)
