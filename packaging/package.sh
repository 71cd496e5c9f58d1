#!/usr/bin/env bash
# Runs among Bazel's runfiles, with Debian's Python.
exec /usr/bin/python3 -B packaging/main.py "$@"
