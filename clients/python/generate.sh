#!/usr/bin/env bash
# Writes the client and its stubs into a folder, for PYTHONPATH.
set -euo pipefail
out=${1:?usage: generate.sh DIR}
here=$(dirname "$0")
plugin=$(command -v grpc_python_plugin) || {
  echo "generate.sh: install protoc and grpc_python_plugin; Debian's protobuf-compiler-grpc has both" >&2
  exit 2
}

mkdir -p "$out"
out=$(realpath "$out")
install -m 644 "$here/frameproof_client.py" "$out"
cd "$here/../../proto"
protoc --plugin=protoc-gen-grpc="$plugin" --python_out="$out" --pyi_out="$out" --grpc_out="$out" \
  frameproof/v1/*.proto
