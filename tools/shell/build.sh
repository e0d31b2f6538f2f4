# shellcheck shell=bash
# Configures and builds the presets in CMakePresets.json.
source tools/shell/toolchain.sh

# The folder that a preset builds in.
folder_of() {
    if [[ $1 == release ]]; then echo build; else echo "build-$1"; fi
}

# configure PRESET [CMAKE OPTION]...
configure() {
    find_toolchain
    cmake --preset "$@" ${CI:+-DROOMTONE_WERROR=ON} > /dev/null
}

# Builds all that `cmake --install build` takes, and no test.
build_product() {
    configure release
    cmake --build build --target roomtone roomtone-sim roomtone_client soundbanks man-page
}
