#!/usr/bin/env bash
# Checks goldens/ through a daemon, and leaves frames in out/demo.
set -euo pipefail

coproc daemon { exec bazel-bin/server/frameproofd --listen 127.0.0.1:0 --quiet; }
# shellcheck disable=SC2154
trap 'kill "$daemon_PID"' EXIT
read -r listening <&"${daemon[0]}"
echo "$listening"

show() {
  printf '\n$ frameproof %s\n' "$*"
  bazel-bin/clients/cli/frameproof "$@" --server "${listening##* }"
}

show check goldens --out out/demo/report
show pan --seed 7 --tick 120 --from 0,0 --to 40,0 --step 10 --stamp readout -o out/demo/pan
show render --seed 7 --tick 120 -o out/demo/valley.png
show render --seed 7 --tick 120 --target one-bit -o out/demo/valley-one-bit.png
show render --seed 7 --tick 120 --target one-bit -o out/demo/valley.bin
printf '\nLook at the frames in out/demo. valley.bin is a raw Playdate frame.\n'
printf 'For the dashboard, run: bazel-bin/server/frameproofd --http 127.0.0.1:7456\n'
