#!/bin/sh
# Usage: watchdog.sh RECORD PID...
# Suspends the processes and prints their pids on one line. When its input ends, resumes them and removes the record.
set -u
record=$1
shift
suspended=

# Sets $state and $started. Pids are reused, so a pid counts only together with its start time.
inspect() {
  if [ -r /proc/self/stat ]; then
    stat=$(cat "/proc/$1/stat") || return
    # shellcheck disable=SC2086 # Splits the fields after the name.
    set -- ${stat##*) }
    state=$1 started=${20}
  else
    state=$(ps -o state= -p "$1") && started=$(TZ=UTC LC_ALL=C ps -o lstart= -p "$1" | tr -d ' ')
  fi
}

resume() {
  trap '' HUP INT TERM
  for process in $suspended; do
    pid=${process%%=*}
    if inspect "$pid" && [ "$started" = "${process#*=}" ]; then
      kill -s CONT "$pid"
    fi
  done
  rm -f -- "$record"
}

trap resume EXIT
trap exit HUP INT TERM
trap '' PIPE

pids=
for pid; do
  inspect "$pid" || continue
  case $state in [TtZ]*) continue ;; esac
  suspended="$suspended $pid=$started"
  kill -s STOP "$pid" && pids="$pids $pid"
done
echo "$pids"
while read -r _; do :; done
