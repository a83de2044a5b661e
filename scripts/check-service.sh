#!/bin/bash
# Installs the first release in a Debian Bookworm root and plays on it. Then boots that root under QEMU, with no
# network card, where scripts/booted.py upgrades to this checkout and tries the service under real systemd.
# Usage: check-service.sh [GAME], photos of Ann and Bob with GAME.expected.json beside them.
# Needs root, debootstrap, qemu-system-x86 and 5 GB. The root is kept, with its games, for the next run.
set -euo pipefail
# shellcheck source=scripts/roots.sh
source "$(dirname "$0")/roots.sh"
need debootstrap git dpkg-deb mkfs.ext4 qemu-system-x86_64
game=$(realpath "${1:-$checkout/../shared/games/wooden-table}")
[[ -f $game.expected.json ]] || fail "$game.expected.json is missing"
first_release=3ca205c
root=$work/booted
log=$work/booted.log

build_root() {
    bootstrap "$work/clean-bookworm" bookworm
    rm -rf --one-file-system "$root" "$root.played"
    cp -a "$work/clean-bookworm" "$root"
    lend_network "$root"
    start_no_daemons "$root"
    stand_in_for_the_pi "$root"
    inside "$root" apt-get -qq update
    inside "$root" apt-get -qq install --no-install-recommends linux-image-cloud-amd64 systemd-sysv udev dbus \
        python3-picamera2 python3-gpiozero python3-lgpio python3-venv python3-pip espeak-ng polkitd iw dnsmasq-base
    : >"$root/etc/apt/sources.list"
    inside "$root" useradd --create-home owner
    echo raspberrypi >"$root/etc/hostname"
    echo "/dev/vda / ext4 defaults 0 0" >"$root/etc/fstab"
    touch "$root.built"
}

# This is not emulated, since reading photos would be slow.
play_on_first_release() {
    rm -rf "$root/srv/old" "$root/srv/game" "$root"/var/lib/rummyref/*
    mkdir "$root/srv/old"
    git -C "$checkout" archive $first_release | tar -C "$root/srv/old" -x
    cp -r "$game" "$root/srv/game"
    cp "$game.expected.json" "$root/srv/expected.json"
    chmod -R a+rX "$root/srv"
    [[ -L $root/opt/rummyref/current ]] ||
        inside "$root" env SYSTEMD_OFFLINE=1 SUDO_USER=owner /srv/old/systemd/install.sh >"$log" 2>&1
    inside "$root" runuser -u rummyref -- python3 /srv/new/scripts/booted.py play
    touch "$root.played"
}

prepare_to_boot() {
    inside "$root" python3 -m pip download -q --dest /srv/wheels hatchling numpy==1.24.2 '/srv/new[heic]'
    printf '[global]\nno-index = true\ncompile = false\nfind-links = /srv/wheels\n' >"$root/etc/pip.conf"
    echo "127.0.0.1 localhost raspberrypi" >"$root/etc/hosts"
    chmod -R a+rX "$root/srv"
    cat >"$root/etc/systemd/system/booted.service" <<UNIT
[Unit]
After=multi-user.target
FailureAction=poweroff-force
[Service]
ExecStart=/usr/bin/python3 -u /srv/new/scripts/booted.py
StandardOutput=file:/dev/ttyS0
UNIT
    mkdir -p "$root/etc/systemd/system/graphical.target.wants"
    ln -sf ../booted.service "$root/etc/systemd/system/graphical.target.wants/"
    ln -sf /dev/null "$root/etc/systemd/system/serial-getty@ttyS0.service"
}

[[ -e $root.built ]] || build_root
copy_checkout "$root/srv/new"
lend_network "$root"
[[ -e $root.played ]] || play_on_first_release
prepare_to_boot
rm -f "$root.img"
mkfs.ext4 -q -d "$root" "$root.img" 4G
# With -icount the machine's clock counts its instructions, so that a busy host trips none of its time-outs.
timeout 7200 qemu-system-x86_64 -accel tcg -icount shift=0 -cpu Nehalem -smp 1 -m 1024 -nic none \
    -display none -monitor none -serial "file:$log" -drive "file=$root.img,format=raw,if=virtio,cache=unsafe" \
    -kernel "$root/vmlinuz" -initrd "$root/initrd.img" -append "root=/dev/vda console=ttyS0 loglevel=4 mitigations=off" ||
    fail "the machine did not power off: see $log"
rm "$root.img"
grep -aoE '(ok     |FAILED ).*' "$log"
! grep -aq 'FAILED ' "$log" || fail "see $log"
grep -aq 'Holding the referee button' "$log" || fail "it stopped early: see $log"
grep -aq 'reboot: Power down' "$log" || fail "it did not power off: see $log"
echo "ok     the service powers the machine off through polkit"
