#!/usr/bin/env bash
# Writes the TypeScript types of the protos' JSON forms: generate.sh PROTOC PROTO_DIR OUT_DIR
set -euo pipefail
mkdir -p "$3"
"$1" -I"$2" --plugin=node_modules/.bin/protoc-gen-es --es_out="$3" \
  --es_opt=target=ts,json_types=true "$2"/frameproof/v1/*.proto
