# shellcheck shell=bash
# Installs the Debian or Ubuntu packages that a job needs and the machine lacks.
# Each need is PACKAGE[,OTHER_NAME...]:PROBE, where the probe is a command, a <header>,
# a /path, a py/module of any Python, a py3/module of the first, or a tex/file. Probing for the thing and
# not the package leaves alone what came from conda, a module or a source build.

# shellcheck disable=SC2034  # The scripts that source this file choose among these.
BUILD_NEEDS=(
  "g++:${CXX:-c++}" cmake:cmake ninja-build:ninja
  'libcli11-dev:<CLI/CLI.hpp>' 'libfmt-dev:<fmt/format.h>' 'nlohmann-json3-dev:<nlohmann/json.hpp>'
  'libtbb-dev:<tbb/task_arena.h>' 'libhwy-dev:<hwy/highway.h>' 'libxxhash-dev:<xxhash.h>'
  'libnauty-dev,libnauty2-dev:<nauty/nausparse.h>' 'libboost-dev:<boost/version.hpp>'
  'libgraphviz-dev:<graphviz/cgraph.h>' 'libpugixml-dev:<pugixml.hpp>' 'libutf8proc-dev:<utf8proc.h>'
  'zlib1g-dev:<zlib.h>'
  'libthrust-dev:<thrust/sort.h>' 'libzstd-dev:<zstd.h>' 'nauty:nauty-geng,geng'
)
# shellcheck disable=SC2034
TEST_NEEDS=('libgtest-dev:<gtest/gtest.h>' 'libgmock-dev:<gmock/gmock.h>' 'libbenchmark-dev:<benchmark/benchmark.h>'
  python3-networkx:py/networkx)

# shellcheck disable=SC2034
PYTHON_NEEDS=(python3-venv:py3/ensurepip python3-dev:py3/Python.h)

# These only make rebuilds quicker.
# shellcheck disable=SC2034
REBUILD_WANTS=(ccache:ccache mold:mold)

# shellcheck disable=SC2034
MPI_NEEDS=(libopenmpi-dev:mpicc openmpi-bin:mpirun)

# shellcheck disable=SC2034
WASM_NEEDS=('libfast-float-dev:<fast_float/fast_float.h>' dpkg-dev:dpkg-source)

# Versions differ in their verdicts, and older ones cannot read CUDA 13.
# shellcheck disable=SC2034
LINT_NEEDS=(clang-format-22:clang-format-22 clang-tidy-22:clang-tidy-22 shellcheck:shellcheck)

# shellcheck disable=SC2034
SANITIZER_NEEDS=(clang-22:clang++-22 libclang-rt-22-dev:/usr/lib/llvm-22/lib/clang/22/lib/linux
  llvm-22:llvm-symbolizer-22)

say() { printf '%s\n' "$*" >&2; }

die() {
  say "error: $*"
  exit 1
}

find_nvcc() {
  PATH="$PATH:${CUDA_HOME:-/usr/local/cuda}/bin" command -v nvcc
}

find_conda() { type -P micromamba || type -P mamba || type -P conda; }

have_header() {
  local nvcc prefix folder prefixes=(/usr /usr/local)
  nvcc=$(find_nvcc) && prefixes+=("${nvcc%/bin/nvcc}")
  IFS=: read -ra extra <<<"${CONDA_PREFIX:-}:${CMAKE_PREFIX_PATH:-}"
  for prefix in "${prefixes[@]}" "${extra[@]}"; do
    [[ -n $prefix ]] || continue
    for folder in "$prefix"/{,targets/*/}include{,/cccl}; do
      [[ -f $folder/$1 ]] && return 0
    done
  done
  return 1
}

have() {
  case $1 in
    '<'*) have_header "${1:1:-1}" ;;
    /*) [[ -e $1 ]] ;;
    py/*) python3 -c "import ${1#py/}" 2>/dev/null || /usr/bin/python3 -c "import ${1#py/}" 2>/dev/null ;;
    py3/Python.h) [[ -f $(python3 -c 'import sysconfig; print(sysconfig.get_path("include"))')/Python.h ]] ;;
    py3/*) python3 -c "import ${1#py3/}" 2>/dev/null ;;
    tex/*) kpsewhich "${1#tex/}" &>/dev/null ;;
    *,*) have "${1%%,*}" || have "${1#*,}" ;;
    *) command -v "$1" >/dev/null ;;
  esac
}

as_root() {
  if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

# The first of a package's names that this release of the system knows.
known_name() {
  local name
  for name in ${1//,/ }; do
    if [[ $(apt-cache policy "$name") =~ Candidate:\ [0-9] ]]; then
      echo "$name"
      return
    fi
  done
  return 1
}

can_install() { have apt-get && { ((EUID == 0)) || have sudo; }; }

install_missing() {
  local need missing=() packages=()
  for need in "$@"; do
    have "${need#*:}" || missing+=("${need%%:*}")
  done
  ((${#missing[@]})) || return 0
  if ! can_install; then
    die "these are missing, and there is no apt-get with root to install them: ${missing[*]}
Without root, use conda: conda env create -f environment.yml && conda activate cycles"
  fi
  say "Looking up: ${missing[*]}"
  as_root apt-get update -qq </dev/null >&2 || say "The package lists could not all be updated."
  for need in "${missing[@]}"; do
    packages+=("$(known_name "$need")") || die "this system has no package $need"
  done
  say "Installing with apt-get: ${packages[*]}"
  as_root env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq -o Dpkg::Use-Pty=0 --no-install-recommends "${packages[@]}" </dev/null >&2
}
