# shellcheck shell=bash disable=SC2154
# The body of a frameproof_test. Its launcher sets $frameproof, $suites and $goldens.
set -euo pipefail

[[ -z ${TEST_SHARD_STATUS_FILE:-} ]] || touch "$TEST_SHARD_STATUS_FILE"

# `check` sees only runfiles, so it couldn't tell that one of these was obsolete.
for golden in "${goldens[@]}"; do
  if [[ ! -e $golden ]]; then
    echo "frameproof_test: $golden is a golden, but \`data\` leaves it out; add it, or delete it" >&2
    exit 2
  fi
done

# Nor would it miss a suite that was renamed out of a glob, since it is given their names.
shopt -s globstar nullglob
for folder in **/approved/ **/*.approved/; do
  frames=("$folder"*/*.png "$folder"*/@*/*.png)
  stem=${folder%approved/}
  if ((${#frames[@]})) && [[ ! -e ${stem}suite.txtpb && ! -e ${stem}suite.json && ! -e ${stem}txtpb && ! -e ${stem}json ]]; then
    echo "frameproof_test: the goldens in $folder have no suite; add it, or move or delete them" >&2
    exit 2
  fi
done

report=${TEST_UNDECLARED_OUTPUTS_DIR:-$TEST_TMPDIR/report}
# Always given, so that an argument can't narrow the run to a shard that no other completes.
flags=(--shard "$((${TEST_SHARD_INDEX:-0} + 1))/${TEST_TOTAL_SHARDS:-1}" --out "$report")
[[ -z ${TESTBRIDGE_TEST_ONLY:-} ]] || flags+=("--filter=$TESTBRIDGE_TEST_ONLY")

status=0
"$frameproof" check "${suites[@]}" "${flags[@]}" "$@" || status=$?

if [[ ! -f $report/junit.xml ]]; then
  echo "frameproof_test: nothing was checked" >&2
  exit 2
fi
[[ -z ${XML_OUTPUT_FILE:-} ]] || cp "$report/junit.xml" "$XML_OUTPUT_FILE"
((status != 1)) || echo "Under Bazel, approve frames with: bazel run ${TEST_TARGET:-NAME}.approve"
exit "$status"
