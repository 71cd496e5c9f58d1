#!/usr/bin/env bash
# Runs a pytest file under Bazel, with Debian's Python and its packages.
export FRAMEPROOF_ROOT=$PWD FRAMEPROOF_BIN=$PWD PYTHONPATH=$PWD/tests HOME=$TEST_TMPDIR LC_ALL=C.UTF-8
exec /usr/bin/python3 -B -m pytest -q -rfEP -p no:cacheprovider --rootdir=tests \
  --basetemp="$TEST_TMPDIR/pytest" --junitxml="$XML_OUTPUT_FILE" "$@"
