# shellcheck shell=bash
# Installs Emscripten and the sources that it compiles, and configures a build for WebAssembly.
# It follows build.sh.

EMSCRIPTEN=$ROOT/.cache/emscripten
EMSCRIPTEN_ROOT=$EMSCRIPTEN/lib/emscripten-4.0.9
SOURCES=$ROOT/.cache/sources
WASM=$BUILD-wasm

# Debian's Emscripten is too old for C++20. rattler installs conda-forge's, and needs no conda.
need_emscripten() {
  [[ ! -f $EMSCRIPTEN/complete ]] || return 0
  need_python page
  say "Installing Emscripten into .cache/emscripten"
  rm -rf "$EMSCRIPTEN"
  "$VENV/bin/python" - "$EMSCRIPTEN" <<'PYTHON'
import asyncio, os, sys, rattler
async def install():
    here = rattler.VirtualPackage.detect()
    found = await rattler.solve(["conda-forge"], ["emscripten=4.0.9"], virtual_packages=here)
    await rattler.install(found, sys.argv[1], show_progress=False)
asyncio.run(install())
os._exit(0)  # rattler's threads can abort an interpreter that is shutting down.
PYTHON
  touch "$EMSCRIPTEN/complete"
}

# The system's source packages, by lists of apt's that are kept apart from its own. It needs no root.
need_sources() {
  [[ ! -f $SOURCES/complete ]] || return 0
  say "Fetching the sources of nauty, pugixml and utf8proc into .cache/sources"
  rm -rf "$SOURCES"
  mkdir -p "$SOURCES/lists/partial"
  # shellcheck disable=SC2016  # apt expands these.
  apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)' 'Created-By: Packages' \
    "Origin: $(dpkg-vendor --query Vendor)" | sort -u >"$SOURCES/sources.list"
  local name apt=(apt-get -qq -o "Dir::Etc::sourcelist=$SOURCES/sources.list" -o Dir::Etc::sourceparts=-
    -o "Dir::State::lists=$SOURCES/lists" -o "Dir::Cache=$SOURCES" -o "APT::Sandbox::User=$(id -un)")
  "${apt[@]}" update >&2
  for name in nauty pugixml utf8proc; do
    (cd "$SOURCES" && "${apt[@]}" source "$name" >/dev/null && mv "$name"-*/ "$name")
  done
  touch "$SOURCES/complete"
}

configure_wasm() {
  # The page's tests build it too, and wait here for a build that is under way.
  mkdir -p "$WASM"
  exec {lock}>"$WASM/lock"
  flock "$lock"
  install_missing "${BUILD_NEEDS[@]}" "${WASM_NEEDS[@]}"
  need_emscripten
  need_sources
  # Emscripten's commands need its own Python and Node. Its Clang must not hide the system's.
  PATH=$PATH:$EMSCRIPTEN/bin
  export EMSDK_PYTHON=$EMSCRIPTEN/bin/python
  configure "$WASM" "-DCMAKE_TOOLCHAIN_FILE=$EMSCRIPTEN_ROOT/cmake/Modules/Platform/Emscripten.cmake" \
    -DCYCLES_CORE_ONLY=ON "-DCYCLES_SOURCES=$SOURCES" -DCYCLES_WERROR=ON
}
