# shellcheck shell=bash
# Sourced by every script: finds the checkout and builds in it. Standard output stays untouched.
set -euo pipefail

ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
# shellcheck disable=SC2034
BUILD=${CYCLES_BUILD_DIR:-$ROOT/build}
# shellcheck source=scripts/lib/packages.sh
source "$ROOT/scripts/lib/packages.sh"
# shellcheck source=scripts/lib/python.sh
source "$ROOT/scripts/lib/python.sh"

# configure FOLDER [CMAKE_FLAGS...]: does nothing if the folder already has those flags.
configure() {
  local folder=$1 flag stale=
  shift
  [[ -f $folder/build.ninja || -f $folder/Makefile ]] || stale=yes
  for flag in "$@"; do
    flag=${flag#-D}
    grep -qsx "${flag%%=*}:[A-Z]*=${flag#*=}" "$folder/CMakeCache.txt" || stale=yes
  done
  [[ -n $stale ]] || return 0
  say "Configuring $folder"
  mkdir -p "$folder"
  CMAKE_GENERATOR=Ninja cmake -S "$ROOT" -B "$folder" "$@" >"$folder/configure.log" 2>&1 ||
    { cat "$folder/configure.log" >&2 && exit 1; }
  sed -n -e '/^CMake Warning/,/^$/p' -e '/^-- .*\(cuda back end\|MPI module\)/p' "$folder/configure.log" >&2
}

has_gpu() { [[ -e /dev/nvidia0 ]] || nvidia-smi -L 2>/dev/null | grep -q '^GPU'; }

# configure_here [CMAKE_FLAGS...]: configures $BUILD for this machine. CUDA takes minutes to compile,
# so a new folder gets it only if there is a GPU. The variable CYCLES_CUDA, ON or OFF, overrides that.
configure_here() {
  local flags=("$@")
  if [[ -n ${CYCLES_CUDA:-} ]]; then
    flags+=("-DCYCLES_CUDA=$CYCLES_CUDA")
  elif [[ ! -f $BUILD/CMakeCache.txt ]] && ! has_gpu; then
    say "This machine has no GPU, so CUDA is left out. To build it, set CYCLES_CUDA=ON."
    flags+=(-DCYCLES_CUDA=OFF)
  fi
  configure "$BUILD" "${flags[@]}"
}

# build FOLDER [TARGET]
build() {
  cmake --build "$1" --parallel "$(nproc)" --target "${2:-all}" </dev/null |
    { grep --line-buffered -v -e '^ninja: no work' -e 'Re-checking globbed' -e 'Looking up the commit' || true; } >&2
}

# A package carries the page if it has been built, and then must not get an old one.
PAGE=$BUILD/page/index.html
refresh_page() { [[ ! -f $PAGE ]] || "$ROOT/scripts/page" >&2; }
