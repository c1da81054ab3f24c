#!/usr/bin/env bash
# The checks that are too slow for the tests. Each prints a line a design, and the command fails if any design does.
#
#   ./dev campaign lanes         BFS and PageRank on the awkward graphs, with each pair of lane counts.
#                                ALGORITHMS, VERTEX_LANES and EDGE_LANES narrow the lists.
#   ./dev campaign synth [ARGS]  `edgemill synth ARGS` on each shipped algorithm, or on ALGORITHMS.
#   ./dev campaign netlist       The netlist of a small design of each engine against its RTL.
#   ./dev campaign model DATA [ARGS]
#                                The cycle model against the RTL, on the public graphs in DATA. For ARGS, give --help.
#   ./dev campaign costs [JOB [SIZE...]]
#                                The time and memory of each stage, at a usual size and at ten times it.
#
# JOBS designs are checked at once, by default one for each core. Logs and reports go to build/campaign/.
set -euo pipefail

root=$(realpath "$(dirname "${BASH_SOURCE[0]}")/..")
build=$(realpath "$1")
part=${2:-}
results=$build/campaign
export build results
mkdir -p "$results"

check_lanes() {
  local log=$results/lanes-${1// /-}.log
  EDGEMILL_TEST_DESIGN=$1 "$build/tests/test-pipeline" --test-case='other lanes*' >"$log" 2>&1 &&
    grep -q 'test cases: *1 | *1 passed' "$log" && echo "ok      $1" && return
  echo "FAILED  $1: see $log"
  return 1
}

check_synth() {
  local log=$results/synth-$1.log
  "$build/edgemill" synth "$@" --json "$results/synth-$1.json" >"$log" 2>&1 &&
    echo "ok      $1: $(tail -1 "$log")" && return
  echo "FAILED  $1: $(tail -1 "$log")"
  return 1
}

check_netlist() {
  local words
  read -ra words <<<"$1"
  results=$results/netlist check_synth "${words[@]}" --simulate kron:6
}

# Calls a function with each line of input, and then the other arguments.
for_each_line() {
  export -f "${1?}"
  xargs --delimiter='\n' --max-procs="${JOBS:-$(nproc)}" -I {} bash -c '"$@"' bash "$1" {} "${@:2}"
}

case $part in
  lanes)
    ninja -C "$build" --quiet tests/test-pipeline
    for algorithm in ${ALGORITHMS:-bfs pagerank}; do
      for m in ${EDGE_LANES:-$(seq 2 32)}; do
        for n in ${VERTEX_LANES:-1 2 4 8}; do echo "$algorithm vertex_lanes=$n edge_lanes=$m clock_mhz=200"; done
      done
    done | for_each_line check_lanes
    ;;
  synth)
    ninja -C "$build" --quiet edgemill
    for algorithm in ${ALGORITHMS:-$(basename -s .cpp "$root"/algorithms/*.cpp)}; do echo "$algorithm"; done |
      for_each_line check_synth "${@:3}"
    ;;
  netlist)
    ninja -C "$build" --quiet edgemill
    mkdir -p "$results/netlist"
    export -f check_synth
    for_each_line check_netlist <<DESIGNS
pagerank --preset narrow --tune chip_vertices=32768 --set iterations=3
sssp --preset fast --tune channels=1 --tune masters=2 --tune edge_lanes=4 --tune vertex_lanes=2
DESIGNS
    ;;
  model)
    ninja -C "$build" --quiet edgemill
    "$root/tools/model_error.py" "$build/edgemill" "$results/model" --jobs "${JOBS:-$(nproc)}" "${@:3}"
    ;;
  costs)
    ninja -C "$build" --quiet tools/measure-costs
    "$build/tools/measure-costs" "${@:3}"
    ;;
  *)
    echo "usage: ./dev campaign lanes | synth [ARGS] | netlist | model DATA [ARGS]" >&2
    exit 2
    ;;
esac
