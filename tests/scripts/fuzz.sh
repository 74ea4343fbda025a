#!/usr/bin/env bash
# Fuzzes targets, or else all, and prints how many inputs each ran. It fails on a finding. In 0 seconds it runs the seeds.
# usage: fuzz.sh BUILD SECONDS [TARGETS...]
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
build=$1 seconds=$2
shift 2
if (($# != 1)); then
    { if (($#)); then printf '%s\n' "$@"; else "$build/bin/nerve-fuzz"; fi; } |
        xargs -P "$(getconf _NPROCESSORS_ONLN)" -n 1 "$0" "$build" "$seconds"
    exit
fi
target=$1
work=$build/$target
rm -rf "$work/seeds"
mkdir -p "$work/corpus"

# A parser's words are the literals in its source.
case $target in
btcpp) words=(core/exchange/btcpp) ;;
monsters) words=(core/exchange/cdda) ;;
table) words=(core/exchange/input_table.cpp core/exchange/sheet_numbers.cpp resources/presets/kill-rate.nerve.json) ;;
json) words=(core/base) ;;
*) words=(core/expr core/compile core/nodes) ;;
esac
(cd "$root" && LC_ALL=C grep -rohE '"[]!#-.0-[^-~]{1,24}"' "${words[@]}") | sort -u >"$work/dictionary"

((seconds > 0)) && length=-max_total_time=$seconds || length=-runs=0
status=0
# To note each allocation's stack takes a third of the time. Running a finding by itself shows them.
ASAN_OPTIONS=malloc_context_size=2:quarantine_size_mb=32 UBSAN_OPTIONS=print_stacktrace=1 \
    "$build/bin/nerve-fuzz" "--target=$target" "--seeds=$work/seeds" "-dict=$work/dictionary" "$length" \
    -timeout=30 -malloc_limit_mb=1024 -rss_limit_mb=4096 -entropic_scale_per_exec_time=1 -print_final_stats=1 \
    "-artifact_prefix=$work/" "$work/corpus" "$work/seeds" >"$work/log" 2>&1 || status=$?

printf '%-12s %9s inputs\n' "$target" "$(sed -n 's/^stat::number_of_executed_units: *//p' "$work/log")"
if ((status != 0)); then
    grep -a -m1 -A10 -E 'BROKEN|ERROR|runtime error|Assertion' "$work/log" || tail -n 3 "$work/log"
    grep -ao 'Test unit written.*' "$work/log" || true
    echo "All of it is in $work/log"
    exit 1
fi
