#!/usr/bin/env bash
# usage: fuzz.sh FUZZER SECONDS [TARGET...]. Corpora, logs and findings stay in out/fuzz.
set -uo pipefail
fuzzer=$1 seconds=$2
shift 2
# shellcheck disable=SC2046
(($#)) || set -- $("$fuzzer")
/usr/bin/python3 -B tests/fuzz/seeds.py out/fuzz/corpus || exit 2
cd out/fuzz || exit 2
status=0
for target; do
  # A finding's input is saved as TARGET-crash-HASH. Give it in place of the corpus to see it again.
  if "$fuzzer" "--target=$target" -max_total_time="$seconds" -timeout=20 -rss_limit_mb=4096 -use_value_profile=1 \
    -max_len=16384 -artifact_prefix="$target-" "corpus/$target" >"$target.log" 2>&1; then
    echo "$target: $(grep '^Done' "$target.log")"
  else
    echo "$target: FAILED; see out/fuzz/$target.log"
    status=1
  fi
done
exit $status
