#!/bin/bash
# Installs twice in a clean Debian root, replays a game with the installed command, and uninstalls.
# Usage: [SUITE=trixie] check-installer.sh [GAME], photos of Ann and Bob with GAME.expected.json beside them.
# Only the Pi's own two packages and systemctl are stood in for. Needs root, debootstrap and 2 GB.
set -euo pipefail
# shellcheck source=scripts/roots.sh
source "$(dirname "$0")/roots.sh"
need debootstrap git dpkg-deb
game=$(realpath "${1:-$checkout/../shared/games/wooden-table}")
[[ -f $game.expected.json ]] || fail "$game.expected.json is missing"
suite=${SUITE:-bookworm}
root=$work/installed
log=$work/installer.log

check() {
    local what=$1
    shift
    "$@" >>"$log" 2>&1 || fail "FAILED: $what (see $log)"
    echo "ok     $what"
}

installer() { inside "$root" env SUDO_USER=owner /src/systemd/install.sh "$@"; }
as_user() { inside "$root" runuser -u "$1" -- env HOME=/nonexistent "${@:2}"; }
holds() { inside "$root" sh -ec "$1"; }
fails() { ! "$@"; }

bootstrap "$work/clean-$suite" "$suite"
rm -rf --one-file-system "$root" "$log"
cp -a "$work/clean-$suite" "$root"
lend_network "$root"
copy_checkout "$root/src"
cp -r "$game" "$root/srv/game"
cp "$game.expected.json" "$root/srv/expected.json"
chmod -R a+rX "$root/srv" "$root/src"
stand_in_for_the_pi "$root"
printf '#!/bin/sh\necho "$*" >>/var/log/systemctl\n' >"$root/usr/local/bin/systemctl"
chmod +x "$root/usr/local/bin/systemctl"
start_no_daemons "$root"
inside "$root" useradd --create-home owner

check "the first install runs to its end" installer
check "the service is enabled and started" holds \
    'grep -qx "enable rummyref.service" /var/log/systemctl; grep -qx "start rummyref.service" /var/log/systemctl'
check "numpy is the system's" holds \
    '/opt/rummyref/current/bin/python -c "import numpy; print(numpy.__file__)" | grep ^/usr/lib/python3/'
check "the owner may write to the data folder" as_user owner sh -c 'echo game >/var/lib/rummyref/kept'
echo "# the owner's line" >>"$root/etc/rummyref/config.toml"
first=$(readlink "$root/opt/rummyref/current")

mv "$root/src/README.md" "$root/srv/"
check "an upgrade that cannot be built fails" fails installer
check "and leaves the first install working" holds "test \$(readlink /opt/rummyref/current) = $first; rummyref rules"
mv "$root/srv/README.md" "$root/src/"

check "the second install runs to its end" installer
check "it replaces the program" holds "test ! -e $first; test \$(ls /opt/rummyref | wc -l) = 2"
kept='grep -q "owner.s line" /etc/rummyref/config.toml; test -s /var/lib/rummyref/kept'
check "it keeps the config and the games" holds "$kept"
check "the service's user reaches READY, feeds the watchdog and serves the page" \
    as_user rummyref python3 /src/scripts/installed.py service
check "the owner may use the service's journal" as_user owner sh -ec \
    'rummyref history; test -w /var/lib/rummyref/journal.sqlite3'
check "doctor misses only the camera" as_user owner python3 /src/scripts/installed.py doctor
check "the installed command replays the game" as_user owner python3 /src/scripts/installed.py replay
tail -n 1 "$log"

check "it uninstalls" installer --uninstall
check "leaving only the config and the games" holds "$kept"'; test ! -e /opt/rummyref
    test ! -e /usr/local/bin/rummyref; ! find /etc/systemd /etc/polkit-1 /etc/NetworkManager | grep rummyref'
check "it purges" installer --uninstall --purge
check "leaving nothing" holds 'test ! -e /etc/rummyref; test ! -e /var/lib/rummyref; ! grep rummyref /etc/group'
