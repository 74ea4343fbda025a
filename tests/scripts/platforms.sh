#!/usr/bin/env bash
# platforms.sh BUILD [CHECKS]: fails unless other compilers and processors decide as the programs in BUILD do, in every
# scenario of every example. `./dev platforms` installs what it needs. docs/platforms.md lists the checks.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
build=$(cd "$1" && pwd)
work=$build/platforms
checks=("${@:2}")
((${#checks[@]})) || checks=(gcc clang sdk-gcc sdk-windows sdk-windows-bare sdk-arm64 sdk-arm64-clang)
launcher=$(command -v ccache || true)
# Wine would offer to download Mono and Gecko.
export WINEPREFIX=$work/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree=;mshtml=;winemenubuilder.exe='

fail() {
    echo "$check: $*" >&2
    exit 1
}

# replay COMMAND...
replay() {
    local run ticks=0 runs=0
    for run in "$work"/runs/*/*; do
        (cd "$run" && "$@" runtime.json <feed) | tr -d '\r' >"$work/$check.out" || fail "the replay of $run broke off"
        cmp "$work/$check.out" "$run/decisions" >&2 || fail "other decisions"
        ((ticks += $(grep -c '^hash ' "$run/decisions"), ++runs))
    done
    echo "$check: the same decisions, $ticks hashes and $runs saved games"
}

compare_commands() {
    local run seed arguments ours theirs
    for run in "$work"/runs/*/*; do
        for seed in 1 2 3; do
            arguments=(run "$root/resources/examples/$(basename "${run%/*}").nerve.json" --scenario "${run##*/}" --seed "$seed" --json)
            ours=$("$build/bin/nerve" "${arguments[@]}")
            theirs=$("$1" "${arguments[@]}")
            [[ $ours == *'"hash"'* && $ours == "$theirs" ]] || fail "another result of: nerve ${arguments[*]}"
        done
    done
    echo "$check: the same output of nerve run"
}

# from_sdk C_COMPILER CXX_COMPILER [FLAGS...] builds $work/$check.exe, with no flag that bears on arithmetic.
from_sdk() {
    $launcher "$2" "${@:3}" -std=c++20 -Wall -Wextra -Werror -c "$work/sdk/nerve.cpp" -o "$work/$check.o"
    "$1" "${@:3}" -std=c99 -I"$work/sdk" -c "$root/tests/hosts/replay_host.c" -o "$work/$check-host.o"
    local libraries=()
    [[ $check == sdk-windows ]] && libraries=(-lws2_32)
    "$2" "${@:3}" -static "$work/$check-host.o" "$work/$check.o" "${libraries[@]}" -o "$work/$check.exe"
}

replay_on_arm64() {
    replay qemu-aarch64 "$work/$check.exe"
    # The examples do not reach every formula.
    aarch64-linux-gnu-objdump -d "$work/$check.o" >"$work/$check.s"
    ! grep -E -m 3 '\s(fn?m(add|sub)|fc?ml[as])\s' "$work/$check.s" >&2 || fail "the runtime has fused multiply-adds"
}

rm -rf "$work/runs"
"$build/tests/write-transcripts" "$work/runs" "$root"/resources/examples/*.nerve.json
"$build/bin/nerve" export "$root/resources/examples/ambush.nerve.json" --format sdk -o "$work/sdk"

for check in "${checks[@]}"; do
    case $check in
    gcc)
        replay "$build/tests/replay-host"
        ;;
    clang)
        cmake -S "$root" -B "$work/clang" -G Ninja --log-level=WARNING -DCMAKE_C_COMPILER=clang -DCMAKE_CXX_COMPILER=clang++ \
            -DCMAKE_CXX_FLAGS=-O2 "-DCMAKE_CXX_COMPILER_LAUNCHER=$launcher" -DNERVE_EDITOR=OFF -DNERVE_BENCHMARKS=OFF
        cmake --build "$work/clang" --target nerve replay-host
        replay "$work/clang/tests/replay-host"
        compare_commands "$work/clang/bin/nerve"
        ;;
    sdk-gcc)
        from_sdk gcc g++ -DNERVE_LINK -O2 -march=native
        replay "$work/$check.exe"
        ;;
    sdk-windows)
        from_sdk x86_64-w64-mingw32-{gcc,g++}-posix -DNERVE_LINK -O2
        replay wine "$work/$check.exe"
        ;;
    sdk-windows-bare)
        from_sdk x86_64-w64-mingw32-{gcc,g++}-posix
        replay wine "$work/$check.exe"
        ;;
    sdk-arm64)
        # GCC fuses only when it optimises.
        from_sdk aarch64-linux-gnu-{gcc,g++} -DNERVE_LINK -O2
        replay_on_arm64
        ;;
    sdk-arm64-clang)
        from_sdk clang clang++ --target=aarch64-linux-gnu -DNERVE_LINK -O2
        replay_on_arm64
        ;;
    *)
        fail "no such check; see docs/platforms.md"
        ;;
    esac
done
