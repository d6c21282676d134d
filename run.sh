#!/usr/bin/env bash
# Builds payrequire when its jar is missing or stale, then runs it from the caller's directory.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
target=$root/target

# Commands that start together take turns, so that only one builds. macOS has no flock.
exec 9<"$root/pom.xml"
flock 9 2>/dev/null || true

if [ ! -f "$target/payrequire.jar" ] || [ ! -f "$target/built" ] ||
  [ -n "$(find "$root"/{pom.xml,src/main,src/archive,scenarios,topologies} -newer "$target/built" -print -quit)" ]; then
  echo "Building payrequire..." >&2
  (cd "$root" && mvn -B -q -Dquick -Dmaven.test.skip package </dev/null >&2)
  cp -R "$root"/src/archive/{bin,lib} "$target"
  # The launcher's first start archives the classes.
  sh "$target/bin/payrequire" --version >/dev/null
  touch "$target/built"
fi

exec sh "$target/bin/payrequire" "$@" 9<&-
