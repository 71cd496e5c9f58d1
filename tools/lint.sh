#!/usr/bin/env bash
# Lints the given files, every file with --all, or else those that differ from main. ./run lint
# prepares for it.
set -uo pipefail

# clang-tidy sees a header only through a source file, so a header brings its own.
changed_since() {
  { git diff --name-only "$1" && git ls-files --others --exclude-standard; } |
    sed 'p; s/\.h$/.cc/' | sort -u | while read -r file; do [[ -f $file ]] && echo "$file"; done
}

if (($#)) && [[ $1 != --all ]]; then
  files=("$@")
elif ((!$#)) && base=$(git merge-base HEAD origin/main 2>/dev/null || git merge-base HEAD main 2>/dev/null); then
  mapfile -t files < <(changed_since "$base")
  echo "lint: ${#files[@]} changed since main; --all lints every file"
else
  mapfile -t files < <(git ls-files --cached --others --exclude-standard)
fi
status=0

any() { grep -qE "$1" < <(printf '%s\n' "${files[@]}"); }

# Runs a command on the files that match a pattern, if any do.
on() {
  local pattern=$1
  shift
  printf '%s\n' "${files[@]}" | grep -E "$pattern" | xargs --no-run-if-empty --delimiter='\n' "$@"
  ((PIPESTATUS[2] == 0)) || status=1
}

other_linters() {
  on '\.(cc|h)$' clang-format-19 --dry-run --Werror
  on '(^|/)(BUILD|WORKSPACE)$|\.bzl$' "$TOOLS/bin/buildifier" -mode=check -lint=warn \
    -warnings=-native-cc-library,-native-cc-binary,-native-cc-test,-native-sh-test,-native-cc-toolchain,-native-cc-toolchain-suite
  on '\.sh$|(^|/)run$' "$TOOLS/bin/shellcheck" --external-sources
  on '\.lua$' luacheck --quiet
  on '\.py$' "$TOOLS/bin/ruff" check --quiet
  on '\.py$' "$TOOLS/bin/ruff" format --quiet --check
  on '^(tools|tests/(bench|fuzz)|packaging|clients/python)/.*\.py$' /usr/bin/mypy --strict --ignore-missing-imports --no-error-summary
  if any '^clients/dashboard/'; then
    npm run --silent --prefix clients/dashboard lint || status=1
  fi
  if any '^clients/games/.*\.(js|json|ts|html)$'; then
    npm run --silent --prefix clients/games lint || status=1
  fi
  (cd proto && "$TOOLS/bin/buf" lint && "$TOOLS/bin/buf" format --diff --exit-code) || status=1
  return $status
}

# Runs clang-tidy on the files that match a pattern, with a header of what they share precompiled.
tidy() {
  local pattern=$1 header=$2 includes flags pch
  any "$pattern" || return 0
  includes=$(pkg-config --cflags-only-I freetype2 libpng pixman-1 sdl2 lept)
  flags="-std=c++20 -DNDEBUG -I. -isystem bazel-bin -isystem bazel-bin/proto ${includes//-I/-isystem }"
  pch=out/$(basename "$header").pch
  mkdir -p out
  # shellcheck disable=SC2086
  clang++-22 $flags -fpch-instantiate-templates -x c++-header "$header" -o "$pch" || status=1
  # shellcheck disable=SC2016
  on "$pattern" --max-procs="$(nproc)" --max-args=1 sh -c \
    'clang-tidy-22 --quiet "$1" -- $0 2>&1 | { ! grep -Ev "^[0-9]+ warnings? generated"; }' \
    "$flags -include-pch $pch"
}

other_linters &
others=$!
tidy '_test\.cc$' tools/common_test_headers.h
mapfile -t files < <(printf '%s\n' "${files[@]}" | grep -v '_test\.cc$')
tidy '\.cc$' tools/common_headers.h
wait $others || status=1

((status == 0)) && echo "lint: clean"
exit $status
