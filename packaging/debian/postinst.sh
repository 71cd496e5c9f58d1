#!/bin/sh
# An upgrade restarts a running daemon. Nothing starts one: many machines need only the CLI.
set -e
if [ "$1" = configure ] && [ -d /run/systemd/system ]; then
  systemctl daemon-reload || true
  systemctl try-restart frameproofd.service || true
fi
