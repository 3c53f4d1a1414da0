# shellcheck shell=bash
# Waits for a condition, with a limit.

# await SECONDS WHAT COMMAND...: tries the command until it succeeds.
await() {
  local end=$((SECONDS + $1)) what=$2
  shift 2
  until "$@"; do
    ((SECONDS < end)) || die "waited in vain for $what"
    sleep 0.1
  done
}
