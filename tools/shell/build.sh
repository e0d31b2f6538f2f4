# shellcheck shell=bash
# Configures one of the presets in CMakePresets.json.

# The folder that a preset builds in.
folder_of() {
    if [[ $1 == release ]]; then echo build; else echo "build-$1"; fi
}

# configure PRESET [CMAKE OPTION]...
configure() {
    cmake --preset "$@" ${CI:+-DROOMTONE_WERROR=ON} > /dev/null
}
