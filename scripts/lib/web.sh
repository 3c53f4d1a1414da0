# shellcheck shell=bash
# The JavaScript programs. Each is these files of web/, joined in this order.
declare -A PROGRAMS=(
  [play]='board play'
  [editor]='board pad editor'
  [page]='board pad page/types page/core page/words page/game page/show page/main'
  [worker]='page/worker'
  [imports]='page/post'
)

# joined PROGRAM
joined() {
  local name
  for name in ${PROGRAMS[$1]}; do cat "$ROOT/web/$name.js"; done
}
