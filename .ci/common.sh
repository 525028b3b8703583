# shellcheck shell=bash
# SPDX-License-Identifier: LGPL-2.1-or-later
#
# Read by every step. A step runs in the top folder, keeps what it makes under
# $work, and passes by exiting with 0.
set -euo pipefail

cd "$(dirname "${BASH_SOURCE[0]}")/.."
work=${CI_WORK_DIR:-$PWD/build-ci}
mkdir -p "$work"

# A missing dependency must fail the build, not switch its feature off.
full_options=(-Dwerror=true -Dauto_features=enabled -Donnx=disabled)
if [[ -d ../shared/mediapipe ]]; then
  full_options+=(-Dmediapipe-testdata=../shared/mediapipe)
fi

# For builds whose speed does not matter; they take a third of the time.
# shellcheck disable=SC2034
quick_options=(-Doptimization=0 -Ddebug=false)

fail() {
  echo "$*" >&2
  exit 1
}

# configure NAME [OPTION...] sets $build to that build folder, set up.
configure() {
  build=$work/$1
  shift
  [[ -f $build/build.ninja ]] || meson setup "$build" "$@"
}

compile() {
  ninja -C "$build" -j "$(nproc)" "$@"
}

run_tests() {
  meson test -C "$build" --no-rebuild --print-errorlogs "$@"
}

# run_sanitized LIBRARIES [OPTION...] runs tests with a sanitizer's runtime
# preloaded into GStreamer's own programs, which cannot load the plugin without.
run_sanitized() {
  local tools=$build/tools program

  mkdir -p "$tools"
  for program in $(command -v gst-launch-1.0 gst-inspect-1.0) \
    "$(pkg-config --variable=pluginscannerdir gstreamer-1.0)/gst-plugin-scanner"; do
    printf '#!/bin/bash\nLD_PRELOAD=%q exec %q "$@"\n' "$1" "$program" \
      >"$tools/${program##*/}"
    chmod +x "$tools/${program##*/}"
  done
  # The scanner loads every plugin of the system, and some of them leak.
  sed -i '2i export LSAN_OPTIONS=detect_leaks=0' "$tools/gst-plugin-scanner"
  export PATH=$tools:$PATH GST_PLUGIN_SCANNER_1_0=$tools/gst-plugin-scanner
  export G_SLICE=always-malloc

  # The runtimes cannot cope with the address randomisation of some kernels.
  run_tests --timeout-multiplier 4 --wrapper 'setarch -R' "${@:2}"
}

# The analyzer follows fewer paths through a function than it would by default,
# which takes a sixth of the time.
tidy() {
  printf '%s\0' "$@" | xargs -0 -n 4 -P "$(nproc)" clang-tidy --quiet \
    -p "$build" --extra-arg={-fno-caret-diagnostics,-Wno-unknown-warning-option} \
    --extra-arg={-Xclang,-analyzer-config,-Xclang,max-nodes=20000}
}

# The build of the "tests" step, for the steps that look at it too.
build_default() {
  configure default "${full_options[@]}"
  compile all
}

# conda_prefix NAME sets $conda to a prefix with the packages that
# .ci/conda-NAME.txt lists.
conda_prefix() {
  conda=$work/conda-$1
  command -v micromamba >/dev/null || fail "This step needs micromamba."
  (
    flock 9
    [[ ! -f $conda/complete ]] || exit 0
    rm -rf "$conda"
    micromamba create --quiet --yes --prefix "$conda" -c conda-forge \
      --file ".ci/conda-$1.txt" && touch "$conda/complete"
  ) 9>"$conda.lock"
}

# From here on GStreamer finds the plugin at this path, and no other copy.
use_plugin() {
  export GST_PLUGIN_PATH_1_0=${1%/*} GST_REGISTRY=$work/registry-$$.bin
  trap 'rm -f "$GST_REGISTRY"' EXIT
}
