#!/bin/sh
# Runs a command with only a loopback network, because Tez's master and YARN's shuffle service
# listen on every interface. It has its own process numbers too, so no daemon can outlive it.
set -eu
# Fetches the jars while there is a network.
PYTHONPATH="$(dirname "$0")/..${PYTHONPATH:+:$PYTHONPATH}" "$(dirname "$1")/python" "$(dirname "$0")/daemons.py"
[ "$(id -u)" = 0 ] || as_root=--map-root-user
HIVETRAIL_TEST_ISOLATED=1 exec unshare ${as_root:-} --net --uts --pid --fork --kill-child --mount-proc \
    sh -c 'ip link set lo up && hostname localhost && "$@"' sh "$@"
