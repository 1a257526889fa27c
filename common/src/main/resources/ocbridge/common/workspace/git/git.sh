#!/bin/sh
# Usage: git.sh PROJECT WORKTREE VERB [ARGUMENT...]
# Runs git on a project, or on the worktree of that name in it, and executes nothing that the repository names.
# A verb that is not listed below is git's own. Each one runs to its end if the daemon dies meanwhile.
set -eu
project=$1 worktree=$2 verb=$3
shift 3
export LC_ALL=C GIT_ALLOW_PROTOCOL='' GIT_LITERAL_PATHSPECS=1 GIT_OPTIONAL_LOCKS=0 GIT_TERMINAL_PROMPT=0
export GIT_CONFIG_COUNT=3 GIT_CONFIG_KEY_0=core.hooksPath GIT_CONFIG_VALUE_0=/dev/null \
  GIT_CONFIG_KEY_1=core.fsmonitor GIT_CONFIG_VALUE_1=false GIT_CONFIG_KEY_2=core.quotePath GIT_CONFIG_VALUE_2=false

fail() {
  echo "$1" >&2
  exit 128
}

cd "$project"
[ "$verb" != worktrees ] || exec git worktree list --porcelain -z
own=$(git rev-parse --absolute-git-dir)
common=$(git rev-parse --path-format=absolute --git-common-dir)
worktrees=$project/.ocbridge/worktrees
if [ -L .ocbridge ] || [ -L "$worktrees" ] || [ -L "$worktrees/.new" ] || [ -L "$worktrees/$worktree" ]; then
  fail ".ocbridge/worktrees must be a folder, not a link"
fi

# The agent can write the repository's configuration at any moment. So git gets a copy of its plain values, beside links
# to the repository's data.
shadow=$(mktemp -d)
trap 'rm -rf "$shadow"' EXIT
for name in objects refs reftable packed-refs logs info shallow worktrees lfs; do
  ln -s "$common/$name" "$shadow/$name"
done
git config --file "$common/config" --includes --list >"$shadow/given"
while IFS='=' read -r key value; do
  case $key in
    core.repositoryformatversion | core.filemode | core.ignorecase | core.symlinks | core.precomposeunicode | \
      core.autocrlf | core.eol | core.excludesfile | core.sparsecheckout | core.sharedrepository | \
      extensions.objectformat | extensions.refstorage | user.name | user.email)
      git config --file "$shadow/config" -- "$key" "$value"
      ;;
    filter.*)
      # Without its filter, an encrypted file would be committed in clear.
      (cd / && git config "$key") >/dev/null || fail "the repository's own $key is a program, which ocbridge does not run"
      ;;
  esac
done <"$shadow/given"

export GIT_COMMON_DIR="$shadow" GIT_DIR="$own" GIT_WORK_TREE="$project"
enter_worktree() { # FOLDER
  # Its .git file is the agent's to change, so it is not read.
  export GIT_DIR="$common/worktrees/$worktree" GIT_WORK_TREE="$1"
  cd "$1"
}
case $verb in
  create | remove) ;;
  *) [ -z "$worktree" ] || enter_worktree "$worktrees/$worktree" ;;
esac
git config user.name >/dev/null || git config --file "$shadow/config" user.name ocbridge
git config user.email >/dev/null || git config --file "$shadow/config" user.email ocbridge@localhost

case $verb in
  snapshot)
    # Not `git add`, which starts git in each submodule, with that one's configuration.
    [ ! -f "$GIT_DIR/index" ] || cp -p "$GIT_DIR/index" "$shadow/index"
    export GIT_INDEX_FILE="$shadow/index"
    git ls-files -z --modified --others --exclude-standard --exclude=/.ocbridge/ --exclude=/.opencode/work/ >"$shadow/changed"
    git update-index --add --remove --replace -z --stdin <"$shadow/changed"
    git write-tree
    ;;
  submodules)
    git ls-files --stage | grep '^160000 ' | cut -f 2- | while IFS= read -r path; do
      [ -z "$(ls -A -- "$path" 2>/dev/null)" ] || printf '%s\n' "$path"
    done
    ;;
  unfinished)
    for name in MERGE_HEAD CHERRY_PICK_HEAD REVERT_HEAD rebase-merge rebase-apply; do
      [ ! -e "$GIT_DIR/$name" ] || echo "$name"
    done
    ;;
  record) # NEW OLD
    git read-tree --reset "$1"
    git update-ref -m "ocbridge: commit" HEAD "$1" "$2"
    ;;
  advance) # NEW OLD
    git update-index -q --ignore-submodules --refresh >/dev/null || true
    git read-tree -m -u --no-recurse-submodules "$2" "$1"
    git update-ref -m "ocbridge: merge" HEAD "$1" "$2"
    ;;
  create) # BRANCH
    # It is filled aside, so a folder that has its name is whole.
    draft=$worktrees/.new/$worktree
    mkdir -p "$worktrees/.new" "$common/worktrees"
    [ -e "$worktrees/.gitignore" ] || (set -C && echo '*' >"$worktrees/.gitignore")
    rm -rf "$draft" "$common/worktrees/$worktree"
    git worktree add --quiet --force --no-checkout -- "$draft" "$1"
    enter_worktree "$draft"
    git read-tree --reset -u --no-recurse-submodules HEAD
    echo "gitdir: $GIT_DIR" >.git
    echo "$worktrees/$worktree/.git" >"$GIT_DIR/gitdir"
    [ ! -e "$worktrees/$worktree" ] || fail "the worktree was made twice at once"
    mv "$draft" "$worktrees/$worktree"
    ;;
  remove)
    draft=$worktrees/.new/${worktree:?}
    rm -rf "$draft"
    if [ -e "$worktrees/$worktree" ]; then
      mkdir -p "$worktrees/.new"
      mv "$worktrees/$worktree" "$draft"
    fi
    rm -rf "$common/worktrees/$worktree" "$draft"
    ;;
  *) git "$verb" "$@" ;;
esac
