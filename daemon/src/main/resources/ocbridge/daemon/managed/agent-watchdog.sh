#!/bin/sh
# Usage: agent-watchdog.sh PID NAME=VALUE
# When its input ends, kills an agent and all that it started. The agent leads a session, and has that variable.
set -u
trap '' HUP INT TERM PIPE
agent=$1
marker=$2
export LC_ALL=C

# Prints "marked PID" for each process that has the variable, and "PID STATE PARENT GROUP [SESSION]" for all.
list_processes() {
  if [ -r /proc/self/stat ]; then
    grep -lsF "$marker" /proc/[0-9]*/environ | sed 's|/proc/\([0-9]*\)/environ|marked \1|'
    cat /proc/[0-9]*/stat | sed 's/ (.*) / /'
  else
    ps -axEww -o pid=,command= | sed -n "s/^ *\([0-9]*\) .* $marker .*/marked \1/p;s/^ *\([0-9]*\) .* $marker\$/marked \1/p"
    ps -ax -o pid=,state=,ppid=,pgid=
  fi
}

# A command may leave the agent's session, lose its parent or clear its environment. Any one link that is left finds it.
list_tree() {
  list_processes | awk -v agent="$agent" -v self=$$ '
    $1 == "marked" { tree[$2]; next }
    $2 !~ /^[ZX]/ { parent[$1] = $3; group[$1] = $4; session[$1] = $5 }
    END {
      tree[agent]
      do {
        grew = 0
        for (pid in parent)
          if (!(pid in tree) && (parent[pid] in tree || group[pid] in tree || session[pid] in tree)) {
            tree[pid]
            grew = 1
          }
      } while (grew)
      for (pid in tree) if (pid in parent && group[pid] != self) print pid
    }' | sort
}

while read -r _; do :; done

# All are suspended before any is killed, so that none reacts to another's death or starts one more.
kill -s STOP -- "-$agent"
suspended=
rounds=0
while tree=$(list_tree) && [ -n "$tree" ] && [ $((rounds += 1)) -le 50 ]; do
  # shellcheck disable=SC2086 # One word for each pid.
  if [ "$tree" != "$suspended" ] && [ "$rounds" -le 10 ]; then
    kill -s STOP $tree
    suspended=$tree
  else
    kill -s KILL $tree
  fi
done
exit 0
