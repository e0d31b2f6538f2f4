#!/bin/bash
# Runs in the image, for tools/check-install, which puts its command in play.sh and its health check in health.sh.
set -euxo pipefail

((EUID != 0))
if sh /tmp/health.sh; then
    echo "It is healthy with no daemon." >&2
    exit 1
fi
bash -euo pipefail /tmp/play.sh &
timeout 60 sh -c 'until sh /tmp/health.sh; do sleep 0.5; done'
roomtone ctl set bed.streets.gain_db -3
wait $!
echo "PASSED: The image runs as user $EUID, can be tuned, and is healthy only while it plays."
