# shellcheck shell=bash
# Clean Debian systems in folders, for the checks that must not see what this machine has installed.

suite=bookworm

fail() {
    echo "$1" >&2
    exit 1
}

need_root() {
    ((EUID == 0)) || fail "It makes Debian systems in folders, so run it as root."
}

# This machine's own sources for Debian's packages, as lines of a sources.list.
debian_sources() {
    # shellcheck disable=SC2016  # apt fills these in.
    apt-get indextargets --format 'deb $(REPO_URI) $(RELEASE) main' 'Identifier: Packages' 'Origin: Debian' |
        grep -E " $suite(-security|-updates)? " | sort -u
}

# bootstrap ROOT [MIRROR]
bootstrap() {
    local root=$1 sources
    if [[ -n ${2-} ]]; then sources="deb $2 $suite main"; else sources=$(debian_sources); fi
    # Under another name until it is whole, since a kept system is used again.
    rm -rf --one-file-system "$root.new"
    unshare --mount debootstrap --variant=minbase "$suite" "$root.new" \
        "$(awk -v s="$suite" '$3 == s { print $2; exit }' <<< "$sources")"
    mv "$root.new" "$root"
    echo "$sources" > "$root/etc/apt/sources.list"
    rm "$root"/var/cache/apt/archives/*.deb
}

# in_root ROOT SCRIPT
# Its mounts and processes are its own, and end with it. It shares this machine's compiler cache,
# whose keys include LANG.
in_root() {
    # shellcheck disable=SC2016  # The inner shell fills these in.
    unshare --mount --pid --fork --kill-child bash -euc '
        mkdir -p "$1/var/cache/ccache" "$3"
        mount --bind "$3" "$1/var/cache/ccache"
        mount -t proc proc "$1/proc"
        mount -t tmpfs tmpfs "$1/dev/shm"
        mount -t devpts -o ptmxmode=666 devpts "$1/dev/pts"
        exec env -i PATH=/usr/sbin:/usr/bin HOME=/root LANG="${LANG-}" DEBIAN_FRONTEND=noninteractive \
            CCACHE_DIR=/var/cache/ccache chroot "$1" bash -euo pipefail -c "$2"' \
        in_root "$1" "$2" "$(ccache --get-config cache_dir)"
}

# offline COMMAND...
# It has a loopback of its own, and no other network.
offline() {
    unshare --net sh -ec 'ip link set lo up && exec "$@"' offline "$@"
}
