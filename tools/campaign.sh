#!/usr/bin/env bash
# The checks that are too slow for the tests. Each prints a line a design, and the command fails if any design does.
#
#   ./dev campaign lanes         BFS and PageRank on the awkward graphs, with each pair of lane counts.
#                                ALGORITHMS, VERTEX_LANES and EDGE_LANES narrow the lists.
#   ./dev campaign synth [ARGS]  `edgemill synth ARGS` on each shipped algorithm, or on ALGORITHMS.
#   ./dev campaign netlist       The netlist of a small design of each engine against its RTL.
#   ./dev campaign model DATA [ARGS]
#                                The cycle model against the RTL, on the public graphs in DATA. For ARGS, give --help.
#   ./dev campaign programs [FIRST LAST]
#                                Rounds of generated programs, by default 1 to 50. Each has seeds of its own, and takes
#                                1,000 programs through the software levels and 30 more through RTL.
#   ./dev campaign faults [NAME...]
#                                Plants each fault, or those of a name, file or folder, and shows that it is caught.
#   ./dev campaign templates [ARGS]
#                                The templates' line and toggle coverage in the faults' trials. For ARGS, give --help.
#   ./dev campaign costs [JOB [SIZE...]]
#                                The time and memory of each stage, at a usual size, at ten times it and at the limits.
#   ./dev campaign kernels timing|values|speed [ARGS]
#                                The arithmetic's delays against Yosys, or its values at more widths. For ARGS, give --help.
#   ./dev campaign manual DATA [PAGE...]
#                                The slow commands of the manual's pages, and all that they print.
#   ./dev campaign sanitize|install|fuzz [ARGS]
#                                tools/sanitize.sh, tools/install_campaign.sh and tools/fuzz/run.sh, whose heads give ARGS.
#
# JOBS designs are checked at once, by default one for each core. Logs and reports go to build/campaign/.
set -euo pipefail

root=$(realpath "$(dirname "${BASH_SOURCE[0]}")/..")
build=$(realpath "$1")
part=${2:-}
results=$build/campaign
export root build results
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

check_programs() {
  local config seed programs levels log
  read -r config seed programs levels <<<"$1"
  log=$results/programs-$config-$seed.log
  # shellcheck disable=SC2086 # The levels are several words, or none.
  "$build/tools/generator/generate" --config "$root/tools/generator/$config.json" --seed "$seed" --programs "$programs" \
    --keep "$results/failures-$config" $levels >"$log" 2>&1 &&
    echo "ok      $1" && return
  echo "FAILED  $1: see $log"
  return 1
}

list_round() {
  local seed=$(($1 * 1000)) config
  for config in default scheduled traversals errands partitioned; do
    if (($1 % 5)); then echo "$config $seed 6 --rtl"; else echo "$config $seed 6 --rtl --source"; fi
  done
  (($1 % 5)) || echo "wide $seed 2 --rtl"
  printf "%s $((seed + 10)) %s\n" default 300 scheduled 180 traversals 60 errands 210 partitioned 120 deep 60 pairs 60 wide 10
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
  programs)
    ninja -C "$build" --quiet tools/generator/generate
    for round in $(seq "${3:-1}" "${4:-50}"); do list_round "$round"; done | for_each_line check_programs
    ;;
  faults)
    ninja -C "$build" --quiet edgemill tools/generator/generate
    "$root/tools/faults/plant.py" --build "$build" --jobs "${JOBS:-$(nproc)}" "${@:3}"
    ;;
  templates)
    ninja -C "$build" --quiet edgemill
    "$root/tools/faults/measure_coverage.py" --build "$build" --jobs "${JOBS:-$(nproc)}" "${@:3}"
    ;;
  costs)
    ninja -C "$build" --quiet tools/measure-costs
    "$build/tools/measure-costs" "${@:3}"
    ;;
  kernels)
    ninja -C "$build" --quiet tests/rtlgen/kernels/kernel-campaign
    "$build/tests/rtlgen/kernels/kernel-campaign" "${@:3}"
    ;;
  manual)
    ninja -C "$build" --quiet
    DATA=$(realpath "${3:?name the folder of public graphs}")
    export DATA
    pages=("${@:4}")
    ((${#pages[@]})) || mapfile -t pages < <(grep -l '^```console slow' "$root"/docs/*.md | xargs -d '\n' basename -s .md)
    for page in "${pages[@]}"; do
      EDGEMILL_TEST_SLOW_PAGE=$page "$build/tests/test-manual" --test-case='the reference pages*'
    done
    ;;
  sanitize) "$root/tools/sanitize.sh" "${@:3}" ;;
  install) "$root/tools/install_campaign.sh" "$build" "${@:3}" ;;
  fuzz) "$root/tools/fuzz/run.sh" "${@:3}" ;;
  *)
    echo "usage: ./dev campaign NAME [ARGS]; the head of tools/campaign.sh lists them" >&2
    exit 2
    ;;
esac
