# shellcheck shell=bash
# The tools that are newer than Debian 12's. Those that the system lacks come from conda-forge.

tool_cache=${XDG_CACHE_HOME:-$HOME/.cache}/roomtone

# is_at_least VERSION COMMAND...: whether the first version that the command prints is that or later.
is_at_least() {
    local found
    found=$("${@:2}" 2> /dev/null | grep -Eom 1 '[0-9]+(\.[0-9]+)+') &&
        printf '%s\n' "$1" "$found" | sort --version-sort --check=quiet
}

# fetch_tool FOLDER WHAT PACKAGE
fetch_tool() {
    if [[ -d $tool_cache/$1/bin ]]; then
        return
    fi
    if ! command -v micromamba > /dev/null; then
        echo "This needs $2. Put it on the PATH, or install micromamba, which fetches it." >&2
        return 1
    fi
    echo "Installing $2 with micromamba, in $tool_cache/$1"
    micromamba create -y --quiet -p "$tool_cache/$1" -c conda-forge "$3"
}

# offer FOLDER PROGRAM...: puts only those on the PATH, and not the libraries' tools that came with them.
offer() {
    local links=$tool_cache/$1/offered
    mkdir -p "$links"
    ln -sft "$links" "${@:2}"
    PATH=$links:$PATH
}

# wrap_gcc FOLDER MACHINE SYSROOT: has conda-forge's gcc and g++ use the headers and libraries of a Debian system.
wrap_gcc() {
    local program libraries=$3/usr/lib/$2-linux-gnu
    for program in gcc g++; do
        printf '#!/bin/bash\nexec%s "$@"\n' "$(printf ' %q' "$1/bin/$2-conda-linux-gnu-$program" "--sysroot=$3/" \
            -idirafter "$3/usr/include/$2-linux-gnu" "-B$libraries" "-L$libraries" \
            "-Wl,-rpath-link,$libraries:$3/lib/$2-linux-gnu:$libraries/pulseaudio")" > "$1/$program"
        chmod +x "$1/$program"
        # ccache knows a compiler by its size and date.
        touch --date=2000-01-01 "$1/$program"
    done
}

find_toolchain() {
    if ! is_at_least 16 g++ -dumpfullversion; then
        local machine
        machine=$(uname -m)
        fetch_tool gcc-16 "GCC 16" "gxx_impl_linux-${machine/x86_/}=16"
        wrap_gcc "$tool_cache/gcc-16" "$machine" ""
        ln -sf gcc "$tool_cache/gcc-16/cc"
        ln -sf g++ "$tool_cache/gcc-16/c++"
        offer gcc-16 "$tool_cache"/gcc-16/{gcc,g++,cc,c++}
    fi
    if ! is_at_least 4.4 cmake --version; then
        fetch_tool cmake-4.4 "CMake 4.4" cmake=4.4
        offer cmake-4.4 "$tool_cache"/cmake-4.4/bin/{cmake,ctest,cpack}
    fi
}

find_ruff() {
    if ! command -v ruff > /dev/null; then
        fetch_tool ruff-0.16 ruff ruff=0.16
        offer ruff-0.16 "$tool_cache/ruff-0.16/bin/ruff"
    fi
}

# Node.js, and what package.json lists, for the panel's lint and tests.
install_node_packages() {
    if ! is_at_least 26 node --version; then
        fetch_tool node-26 "Node.js 26" nodejs=26
        offer node-26 "$tool_cache"/node-26/bin/{node,npm,npx}
    fi
    if [[ ! node_modules/.package-lock.json -nt package-lock.json ]]; then
        npm ci --ignore-scripts --no-audit --no-fund --loglevel error
    fi
}
