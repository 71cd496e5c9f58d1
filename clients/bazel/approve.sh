# shellcheck shell=bash disable=SC2154
# The body of NAME.approve. Its launcher sets $frameproof and $suites.
set -euo pipefail

workspace=${BUILD_WORKSPACE_DIRECTORY:?start this with bazel run}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# Frames are drawn among the runfiles, as the test draws them: its inputs may be generated.
"$frameproof" check "${suites[@]}" --out "$scratch/report" >/dev/null || [[ -f $scratch/report/report.json ]]
cd "$workspace"
"$frameproof" approve --from "$scratch/report" "$@"
