#!/usr/bin/env bash
# Lints the given files, or every file of the project. ./run lint prepares for it.
set -uo pipefail

if (($#)); then
  files=("$@")
else
  mapfile -t files < <(git ls-files --cached --others --exclude-standard)
fi
status=0

# Runs a command on the files that match a pattern, if any do.
on() {
  local pattern=$1
  shift
  printf '%s\n' "${files[@]}" | grep -E "$pattern" | xargs --no-run-if-empty --delimiter='\n' "$@"
  ((PIPESTATUS[2] == 0)) || status=1
}

on '\.(cc|h)$' clang-format-19 --dry-run --Werror
on '(^|/)(BUILD|WORKSPACE)$|\.bzl$' "$TOOLS/bin/buildifier" -mode=check -lint=warn \
  -warnings=-native-cc-library,-native-cc-binary,-native-cc-test,-native-sh-test,-native-cc-toolchain,-native-cc-toolchain-suite
on '\.sh$|(^|/)run$' "$TOOLS/bin/shellcheck" --external-sources
on '\.lua$' luacheck --quiet
on '\.py$' "$TOOLS/bin/ruff" check --quiet
on '\.py$' "$TOOLS/bin/ruff" format --quiet --check
on '^(tools|tests/(bench|fuzz)|packaging|clients/python)/.*\.py$' /usr/bin/mypy --strict --ignore-missing-imports --no-error-summary
if printf '%s\n' "${files[@]}" | grep -q '^clients/dashboard/'; then
  npm run --silent --prefix clients/dashboard lint || status=1
fi
(cd proto && "$TOOLS/bin/buf" lint && "$TOOLS/bin/buf" format --diff --exit-code) || status=1

includes=$(pkg-config --cflags-only-I freetype2 libpng pixman-1 sdl2 lept)
flags="-std=c++20 -DNDEBUG -I. -isystem bazel-bin -isystem bazel-bin/proto ${includes//-I/-isystem }"
mkdir -p out
# shellcheck disable=SC2086
clang++-22 $flags -fpch-instantiate-templates -x c++-header tools/common_headers.h -o out/lint.pch || status=1
# shellcheck disable=SC2016
on '\.cc$' --max-procs="$(nproc)" --max-args=1 sh -c \
  'clang-tidy-22 --quiet "$1" -- $0 2>&1 | { ! grep -Ev "^[0-9]+ warnings? generated"; }' \
  "$flags -include-pch out/lint.pch"

((status == 0)) && echo "lint: clean"
exit $status
