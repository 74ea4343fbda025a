#!/usr/bin/env bash
# Runs clang-tidy on files of one target. It reads them as one, so that it walks their headers once. If that finds
# anything, each is read by itself and that decides, as the fault may only be that two of them share a name.
# usage: tidy.sh FOLDER_OF_COMPILE_COMMANDS FILES...
set -uo pipefail

# Parsing only the templates that are used saves a third of the time.
tidy=(clang-tidy -p "$1" --quiet --extra-arg=-fdelayed-template-parsing)
shift

if (($# > 1)); then
    earlier=()
    for file in "${@:1:$#-1}"; do
        earlier+=("--extra-arg=--include=$PWD/$file")
    done
    together=$("${tidy[@]}" "${earlier[@]}" "${!#}" 2>&1) && exit
    echo "Reading $# files one by one, after: $(grep -m1 'error:' <<<"$together")"
fi
status=0
for file in "$@"; do
    "${tidy[@]}" "$file" 2>&1 | { grep -vE '^[0-9]+ warnings? generated\.$' || true; } || status=1
done
exit $status
