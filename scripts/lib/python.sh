# shellcheck shell=bash
# A virtual environment for building, testing and linting the Python package. It follows build.sh.

VENV=$ROOT/.cache/venv

# need_python [GROUP...]: installs what pyproject.toml needs to build and run, and those groups.
need_python() {
  local wanted
  if [[ ! -x $VENV/bin/pip ]]; then
    install_missing "${PYTHON_NEEDS[@]}"
    python3 -c 'import tomllib' 2>/dev/null || die "the Python package needs Python 3.11 or later"
    say "Making a virtual environment in $VENV"
    python3 -m venv "$VENV"
  fi
  touch "$VENV/installed"
  mapfile -t wanted < <(
    "$VENV/bin/python" - "$ROOT/pyproject.toml" "$@" <<'EOF' | grep -vxFf "$VENV/installed"
import sys, tomllib
with open(sys.argv[1], "rb") as file:
    given = tomllib.load(file)
groups = [need for group in sys.argv[2:] for need in given["dependency-groups"][group]]
print(*given["build-system"]["requires"], *given["project"]["dependencies"], *groups, sep="\n")
EOF
  )
  ((${#wanted[@]})) || return 0
  say "Installing with pip: ${wanted[*]}"
  "$VENV/bin/pip" install --quiet --no-compile --disable-pip-version-check "${wanted[@]}" >&2
  printf '%s\n' "${wanted[@]}" >>"$VENV/installed"
}

# shellcheck disable=SC2034  # The flags that put the package in a build.
WITH_PYTHON=(-DCYCLES_PYTHON=ON "-DPython_EXECUTABLE=$VENV/bin/python")
