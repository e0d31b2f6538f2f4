# shellcheck shell=bash
# Runs clang-tidy on the source files given, but for those whose very same input has passed before.
#
# Nearly all of its time goes on the libraries' headers, so files with the same options go through together.
set -euo pipefail
export passed=${XDG_CACHE_HOME:-$HOME/.cache}/roomtone/tidy
most_together=16

# The compiler's options, without the compiler and what it is told to write. CI's -Werror is left to the build.
options_of() {
    jq -r --arg file "$PWD/$1" 'first(.[] | select(.file == $file)) | .command' build/compile_commands.json |
        sed 's/ -o .*//; s/ -Werror//' | xargs printf '%s\n' | tail -n +2
}

# Unless the file has passed, prints the group that it can go through with, and KEY:FILE.
print_if_pending() {
    local options key
    mapfile -t options < <(options_of "$1")
    # The hash covers every header that the file includes, and is the same in any clone.
    key=$(
        {
            clang-tidy-22 --version
            find . -name .clang-tidy -not -path './build*' -print0 | sort -z | xargs -0 cat
            echo "$1" "${options[@]}"
            clang++-22 "${options[@]}" -w -E -P -frewrite-includes "$1"
        } | awk -v root="$PWD" '{ while (i = index($0, root)) $0 = substr($0, 1, i - 1) substr($0, i + length(root)); print }' |
            sha256sum | cut -c -64
    )
    [[ -e $passed/$key ]] || echo "$(echo "${1%%/*}" "${options[@]}" | sha256sum | cut -c -8) $key:$1"
}

# Takes KEY:FILE for each.
check_together() (
    local options folder entry status=0
    mapfile -t options < <(options_of "${1#*:}")
    folder=$(mktemp -d)
    trap 'rm -r "$folder"' EXIT
    # It sits under the same settings as the first. The static analyser goes into the files that one of this
    # name includes.
    local unit
    unit=$folder/$(dirname "${1#*:}")/UnifiedSource.cpp
    mkdir -p "$(dirname "$unit")"
    git ls-files -z '*.clang-tidy' | xargs -0 cp --parents -t "$folder"
    printf "#include \"$PWD/%s\"  // NOLINT(bugprone-suspicious-include)\n" "${@#*:}" > "$unit"
    if (($# == 1)); then
        clang-tidy-22 --quiet "${1#*:}" -- "${options[@]}" 2> /dev/null || return 1
    elif ! clang++-22 "${options[@]}" -w -fsyntax-only "$unit" 2> /dev/null; then
        # Their private names may clash.
        check_together "${@:1:$# / 2}" || status=1
        check_together "${@:$# / 2 + 1}" || status=1
        return "$status"
    # One file's private names would seem to be shadowed in the next. The builds check that.
    elif ! clang-tidy-22 --quiet "$unit" -- "${options[@]}" -Wno-shadow &> /dev/null; then
        # A finding counts once a file has it alone. Stop at the first: one in a header would fail them all.
        check_together "${@:1:$# / 2}" && check_together "${@:$# / 2 + 1}"
        return
    fi

    for entry; do
        # These two checks look only at the file that is named.
        if (($# > 1)) && grep -qE '^ *(using [a-z0-9_]+::|namespace \w+ =)' "${entry#*:}"; then
            clang-tidy-22 --quiet --checks='-*,misc-unused-*-decls' "${entry#*:}" -- "${options[@]}" 2> /dev/null || return 1
        fi
        touch "$passed/${entry%%:*}"
    done
)

export -f options_of print_if_pending check_together
mkdir -p "$passed"
printf '%s\n' "$@" | xargs -n 1 -P "$(nproc)" bash -o pipefail -ec 'print_if_pending "$@"' - | sort -t : -k 1.1,1.8 -k 2 |
    awk -v most="$most_together" '
        { apart = $1 != group || count == most; printf "%s%s", NR == 1 ? "" : apart ? "\n" : " ", $2 }
        { count = apart ? 1 : count + 1; group = $1 }' |
    xargs -r -L 1 -P "$(nproc)" bash -c 'check_together "$@"' -
