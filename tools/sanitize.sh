#!/usr/bin/env bash
# Builds everything with the address and undefined-behaviour sanitizers, and with counters on each line. Runs the named
# suites or all, and then prints the lines of the compiler that they never reached. It needs gcovr.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build=$root/build-sanitized

[[ -f $build/build.ninja ]] ||
  meson setup "$build" "$root" -Db_sanitize=address,undefined -Db_coverage=true -Db_lundef=false -Doptimization=1
find "$build" -name '*.gcda' -delete

# Users' programs are compiled without the sanitizers, and load their runtime late, through libedgemill.
export ASAN_OPTIONS=verify_asan_link_order=0:abort_on_error=1
export UBSAN_OPTIONS=halt_on_error=1:abort_on_error=1:print_stacktrace=1
status=0
meson test -C "$build" --print-errorlogs --timeout-multiplier 6 "$@" || status=$?

# The board model lies in each simulator, which is built without counters.
gcovr --root "$root" --exclude "$root/(tests|tools|build[^/]*)/" --print-summary "$build"
exit $status
