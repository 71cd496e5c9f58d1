#!/bin/sh
# The history in /var/lib/frameproof stays, even after a purge: it holds people's verdicts.
set -e
if [ "$1" = purge ]; then
  rm -f "${DPKG_ROOT:-}/etc/systemd/system/multi-user.target.wants/frameproofd.service"
fi
if [ -d /run/systemd/system ]; then
  systemctl daemon-reload || true
fi
