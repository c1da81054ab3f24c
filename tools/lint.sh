#!/usr/bin/env bash
# usage: tools/lint.sh BUILD [STEP...]
# Runs the named steps, or all of them, and prints "lint passed: STEP" or "lint FAILED: STEP" after each.
# shellcheck disable=SC2317 # Steps are called by name.
set -uo pipefail

build=$(realpath "$1")
shift
cd "$(dirname "${BASH_SOURCE[0]}")/.." || exit
folders=(include support graphs target ir reference dsl rtlgen host sim api bench cli python tests tools algorithms examples)

# Between them these must instantiate every template.
designs=(
  "pagerank"
  "tests/rtlgen/scheduled/programs/busy.cpp --preset fast --tune channels=2 --tune edge_lanes=12 --testbench grid:2"
  "mis --preset fast --tune channels=2 --tune edge_lanes=12"
  "bfs --preset fast --board u200 --tune channels=1 --tune masters=4 --tune edge_lanes=32 --tune vertex_lanes=1"
  "sssp --tune reorder=1 --tune edge_lanes=6 --tune id_bits=19 --testbench grid:2"
)
for program in algorithms/*.cpp tools/lint/*.cpp; do designs+=("$program --preset narrow"); done

sources() { find "${folders[@]}" -name "$1" | sort; }
in_parallel() { xargs --delimiter='\n' --max-procs="$(nproc)" "$@"; }

step_format() { { sources '*.cpp' && sources '*.h'; } | in_parallel clang-format-16 --dry-run --Werror; }

step_folders() { { sources '*.cpp' && sources '*.h'; } | in_parallel tools/lint/folders.py; }

step_shellcheck() { { printf '%s\n' dev .ci/run && sources '*.sh'; } | in_parallel shellcheck; }

step_python() {
  mapfile -t files < <(sources '*.py' && sources '*.pyi' && echo .ci/count.py)
  flake8 --max-line-length=120 --per-file-ignores='*.pyi:E301,E302,E305,E701,E704' "${files[@]}"
  mapfile -t files < <(printf '%s\n' "${files[@]}" | grep -v '^tests/python/')
  mypy --strict --cache-dir="$build/lint/mypy" "${files[@]}"
}

# Every target but the tests, those not built by default too, and the programs that only Edgemill compiles. It makes no
# code, which would double the time of a build; .ci/run takes the optimiser's warnings from the build itself.
step_warnings() {
  ninja -C "$build" --quiet build.ninja >/dev/null # Else the targets would be those of an earlier checkout.
  mapfile -t objects < <(ninja -C "$build" -t targets rule cpp_COMPILER | grep -v '^tests/')
  ninja -C "$build" -t commands -s "${objects[@]}" | sed -n 's/ -MD .* -c / -Werror -fsyntax-only /p' |
    in_parallel --max-args=1 env --chdir="$build" sh -c
  grep -rlx --include='*.cpp' 'void Describe(Program& program) {' algorithms examples tools tests/*/*/programs |
    in_parallel --max-args=1 c++ -std=c++20 -fsyntax-only -Iinclude -Wall -Wextra -Wshadow -Werror
}

step_tidy() {
  mkdir -p "$build/lint"
  ln -sfn "$(verilator --getenv VERILATOR_ROOT)/include" "$build/lint/verilator"
  for model in harness bench; do
    verilator --cc --trace -Wno-lint --top-module "$model" --Mdir "$build/lint" tools/lint/ports.sv
  done
  mapfile -t files < <(sources '*.cpp')
  tools/lint/tidy.py "$build" "${files[@]}"
}

# Lints one design, and leaves what Icarus elaborates of it in the folder.
lint_design() (
  set -e
  folder=$(mktemp -d -p "$scratch")
  read -ra arguments <<<"$1"
  "$build/edgemill" compile "${arguments[@]}" -o "$folder" >/dev/null
  cd "$folder"
  verilator --lint-only -Wall -f files.f
  if [[ -d testbench ]]; then
    cat testbench/files.f >>files.f
    # A testbench is behavioural: its tasks assign at once, and use only parts of whole words.
    verilator --lint-only -Wall --timing -Wno-BLKSEQ -Wno-UNUSEDSIGNAL -Wno-VARHIDDEN -f files.f
  fi
  iverilog -g2005 -o elaborated -c files.f
)

step_faults() { tools/faults/plant.py --check; }

step_verilog() {
  ninja -C "$build" --quiet edgemill
  scratch=$(mktemp -d)
  trap 'rm -rf "$scratch"' EXIT
  export build scratch
  export -f lint_design
  # shellcheck disable=SC2016 # The inner shell expands it.
  printf '%s\n' "${designs[@]}" | in_parallel --max-args=1 bash -c 'lint_design "$0"'
  unused=$(comm -23 <(find templates -name '*.v' -exec basename -s .v {} + | sort) \
    <(sed -n 's/.*\.scope module, "[^"]*" "\([^"]*\)".*/\1/p' "$scratch"/*/elaborated |
      sed 's/^edgemill_.*_em_/em_/' | sort -u))
  [[ -z $unused ]] || { printf 'No design in tools/lint.sh instantiates:\n%s\n' "$unused" && false; }
}

(($#)) || set -- format folders shellcheck python faults warnings tidy verilog
status=0
for step in "$@"; do
  SECONDS=0
  # Not in a condition, where the shell would ignore -e.
  (
    set -e
    "step_$step"
  )
  case $? in
    0) echo "lint passed: $step ($SECONDS s)" ;;
    *) echo "lint FAILED: $step" && status=1 ;;
  esac
done
exit $status
