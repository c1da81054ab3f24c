#!/usr/bin/env bash
# usage: tools/install_campaign.sh BUILD [clone] [dist] [subproject] [pip] [release] [tools]
# Gets Edgemill in the ways that are too slow for the tests, and runs a user's program with each. All but `tools` by default.
#
#   clone       Runs the README's first command in a fresh clone.
#   dist        Builds the last commit from a `meson dist` archive, installs it, deletes the sources and moves the prefix.
#   subproject  Builds the last commit as a Meson subproject, by git URL, and links a program with it.
#   pip         Installs a wheel, and the last commit by git URL, each into a new environment. It needs `./dev wheel`'s packages.
#   release     Runs the first release's algorithms, and the commands of its tutorial, with an installation of this build.
#   tools       Runs, lints and synthesises with the Verilator and Yosys in the folder TOOLS, such as a conda-forge bin/.
# shellcheck disable=SC2317 # Parts are called by name.
set -euo pipefail

root=$(realpath "$(dirname "${BASH_SOURCE[0]}")/..")
build=$(realpath "$1")
shift
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export EDGEMILL_CACHE="$work/a cache"
small=(--preset narrow --tune chip_vertices=256)

# Leaves the shell in a user's folder. `run` fails unless the RTL's results are verified.
run_as_user() {
  cd "$(mktemp -d "$work/my work.XXXX")"
  cp "$root/algorithms/bfs.cpp" "my search.cpp"
  "$1" run "my search.cpp" grid:4 "${small[@]}" --quick-build
  "$1" compile "my search.cpp" "${small[@]}" -o "my design"
}

part_clone() {
  git clone --quiet "$root" "$work/clone"
  cd "$work/clone"
  time ./dev run
}

part_dist() {
  meson dist -C "$build" --no-tests --allow-dirty --formats gztar
  mkdir "$work/source"
  tar -xf "$build/meson-dist/$("$build/edgemill" --version | tr ' ' -).tar.gz" -C "$work/source" --strip-components=1
  cd "$work/source"
  PREFIX="$work/a prefix"
  meson setup build --prefix "$PREFIX" -Dtests=false
  meson install -C build
  cd "$work"
  rm -rf "$work/source"
  mv "$PREFIX" "$work/another prefix"
  run_as_user "$work/another prefix/bin/edgemill"
}

part_subproject() {
  mkdir -p "$work/app/subprojects"
  cd "$work/app"
  cp "$root"/examples/tutorial/* .
  cat >subprojects/edgemill.wrap <<WRAP
[wrap-git]
url = file://$root
revision = $(git -C "$root" rev-parse HEAD)

[provide]
dependency_names = edgemill
program_names = edgemill
WRAP
  cat >meson.build <<'MESON'
project('app', 'cpp', default_options: ['cpp_std=c++20'])
test('host', executable('host', 'host.cpp', dependencies: dependency('edgemill')),
  workdir: meson.current_source_dir(), timeout: 600)
custom_target(input: 'shortest.cpp', output: 'rtl', build_by_default: true,
  command: [find_program('edgemill'), 'compile', '@INPUT@', '--preset', 'narrow', '-o', '@OUTPUT@'])
MESON
  meson setup build --force-fallback-for edgemill -Ddebug=false
  meson compile -C build
  meson test -C build --print-errorlogs
  test -s build/rtl/files.f
  run_as_user "$work/app/build/subprojects/edgemill/edgemill"
}

enter_environment() {
  environment=$(mktemp -d "$work/environment.XXXX")
  /usr/bin/python3 -m venv --system-site-packages "$environment"
  PATH=$environment/bin:$PATH
}

run_as_python_user() {
  run_as_user "$environment/bin/edgemill"
  python -c 'import edgemill; assert edgemill.run("my search.cpp", ([0, 1], [1, 2])).report["verified"]'
}

part_pip() {
  "$root/dev" wheel "$work/wheel"
  # Debian's own build tools serve, so that no index is needed. pip reads this variable's 0 as "no isolation".
  export PIP_NO_BUILD_ISOLATION=0 PIP_NO_INDEX=1
  (
    enter_environment
    pip install "$work"/wheel/*.whl
    run_as_python_user
  )
  enter_environment
  URL=file://$root
  pip install "git+$URL"
  run_as_python_user
}

part_tools() {
  PATH=$(realpath "${TOOLS:?name the folder that holds verilator and yosys}"):$PATH
  verilator --version
  yosys -V
  run_as_user "$build/edgemill"
  (cd "my design" && verilator --lint-only -Wall -f files.f)
  "$build/edgemill" synth "my search.cpp" "${small[@]}"
}

part_release() {
  local first_release=8b40f08 library program
  meson install -C "$build" --quiet --destdir "$work/installed"
  library=$(dirname "$(find "$work/installed" -name libedgemill.so -print -quit)")
  PATH=$(dirname "$(find "$work/installed" -name edgemill -type f -print -quit)"):$PATH
  export PKG_CONFIG_LIBDIR=$library/pkgconfig LD_LIBRARY_PATH=$library
  git -C "$root" archive $first_release algorithms docs examples | tar -x -C "$work"
  cd "$work/examples/tutorial"
  for program in ../../algorithms/*.cpp; do edgemill run "$program" kron:6 "${small[@]}" --quick-build | grep ^status; done
  sed -n 's/^\$ \(.*\)/(\1)/p' ../../docs/tutorial.md | bash -ex >/dev/null
}

(($#)) || set -- clone dist subproject pip release
for part in "$@"; do
  ("part_$part")
  echo "ok      $part"
done
