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

tidy() {
  printf '%s\0' "$@" | xargs -0 -n 4 -P "$(nproc)" clang-tidy --quiet \
    -p "$build" --extra-arg=-fno-caret-diagnostics \
    --extra-arg=-Wno-unknown-warning-option
}

# The build of the "tests" step, for the steps that look at it too.
build_default() {
  configure default "${full_options[@]}"
  compile all
}

# conda_packages NAME PACKAGE... sets $conda to a prefix that holds them.
conda_packages() {
  conda=$work/conda-$1
  shift
  command -v micromamba >/dev/null || fail "This step needs micromamba."
  [[ -d $conda/conda-meta ]] ||
    micromamba create --quiet --yes --prefix "$conda" -c conda-forge "$@"
}
