# shellcheck shell=bash
# The Debian packages that each job needs, and how to get those that are missing.

# shellcheck disable=SC2034  # The scripts that source this file use the lists.
{
    build_packages=(
        binutils libc6-dev ninja-build ccache pkg-config protobuf-compiler
        libasio-dev libcli11-dev libebur128-dev libfmt-dev libhwy-dev libkissfft-dev
        libmpg123-dev libmysofa-dev libprotobuf-dev
        libprotozero-dev libreaderwriterqueue-dev libsndfile1-dev libsoxr-dev libspdlog-dev libssl-dev
        libasound2-dev libsystemd-dev libtomlplusplus-dev libutf8proc-dev libwebsockets-dev portaudio19-dev
    )
    # Without netbase, a bare system has no /etc/hosts, and so no localhost.
    test_packages=(curl doctest-dev iproute2 libopenal-dev librapidcheck-dev mandoc netbase)
    sound_server_packages=(jackd2 libasound2-plugins pulseaudio pulseaudio-utils)
    deb_packages=(dpkg-dev file)
    luanti_packages=(minetest-server)
    binding_packages=(mono-mcs python3-numpy python3-pip python3-setuptools python3-venv python3-wheel)
    browser_packages=(chromium)
    sanitizer_packages=(clang-22 libclang-rt-22-dev llvm-22)
    lint_packages=(clang-22 clang-format-22 clang-tidy-22 git jq lua-check mypy python3-numpy python3-typeshed shellcheck)
}

install_packages() {
    if ! command -v apt-get > /dev/null; then
        echo "There is no apt here. If the build fails, install your system's packages for these:" >&2
        printf '  %s\n' "$@" >&2
        return
    fi

    local package missing=() as_root=()
    for package in "$@"; do
        if [[ $(dpkg-query --show --showformat '${db:Status-Status}' "$package" 2> /dev/null) != installed ]]; then
            missing+=("$package")
        fi
    done
    if ((${#missing[@]} == 0)); then
        return
    fi

    if ((EUID != 0)); then
        if ! command -v sudo > /dev/null; then
            echo "There is no sudo here. As root, run: apt-get install ${missing[*]}" >&2
            return 1
        fi
        as_root=(sudo)
    fi
    echo "Installing with ${as_root[*]:+sudo }apt-get: ${missing[*]}"
    # One unreachable source fails the update, though the others may have all that is needed.
    "${as_root[@]}" apt-get update -qq || true
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -qq --yes --no-install-recommends "${missing[@]}" > /dev/null
}
