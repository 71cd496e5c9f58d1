#!/usr/bin/env bash
# Runs a command of a Bazel test within the package: test.sh IN_PACKAGE COMMAND...
set -euo pipefail
# Chromium writes to its home.
export HOME=$TEST_TMPDIR
exec "$@"
