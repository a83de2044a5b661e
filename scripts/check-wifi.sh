#!/bin/bash
# Installs this checkout in a Debian Bookworm root, and boots it under QEMU with NetworkManager and three
# simulated radios: the box's, a router's and a phone's. There scripts/away_from_home.py uses it as a guest would.
# Needs root, debootstrap, qemu-system-x86 and 5 GB. The root is kept for the next run.
set -euo pipefail
# shellcheck source=scripts/roots.sh
source "$(dirname "$0")/roots.sh"
need debootstrap git dpkg-deb mkfs.ext4 qemu-system-x86_64
root=$work/wifi
log=$work/wifi-run.log

build_root() {
    bootstrap "$work/clean-bookworm" bookworm
    rm -rf --one-file-system "$root"
    cp -a "$work/clean-bookworm" "$root"
    lend_network "$root"
    start_no_daemons "$root"
    stand_in_for_the_pi "$root"
    # Emulation is slow, so the boot is given little to unpack.
    install -D /dev/stdin "$root/etc/initramfs-tools/conf.d/small" <<<MODULES=list
    install -D /dev/stdin "$root/usr/share/initramfs-tools/modules.d/disk" <<<$'virtio_pci\nvirtio_blk\next4'
    inside "$root" apt-get -qq update
    # The cloud kernel has no Wi-Fi. The last line is for the router and the phone.
    inside "$root" apt-get -qq install --no-install-recommends linux-image-amd64 systemd-sysv systemd-timesyncd \
        udev dbus tzdata network-manager wpasupplicant wireless-regdb dnsmasq-base nftables iw polkitd \
        python3-picamera2 python3-gpiozero python3-lgpio python3-venv espeak-ng \
        hostapd iproute2 busybox curl
    : >"$root/etc/apt/sources.list"
    touch "$root.built"
}

prepare_to_boot() {
    echo raspberrypi >"$root/etc/hostname"
    echo "127.0.0.1 localhost raspberrypi" >"$root/etc/hosts"
    echo "/dev/vda / ext4 defaults 0 0" >"$root/etc/fstab"
    cat >"$root/etc/systemd/system/radios.service" <<UNIT
[Unit]
Before=NetworkManager.service rummyref.service
[Service]
Type=oneshot
ExecStart=/usr/bin/python3 /srv/new/scripts/away_from_home.py radios
UNIT
    cat >"$root/etc/systemd/system/away.service" <<UNIT
[Unit]
After=radios.service NetworkManager.service
SuccessAction=poweroff-force
FailureAction=poweroff-force
[Service]
Environment=LANG=C.UTF-8
ExecStart=/usr/bin/python3 -u /srv/new/scripts/away_from_home.py
StandardOutput=file:/dev/ttyS0
UNIT
    mkdir -p "$root/etc/systemd/system/graphical.target.wants"
    ln -sf ../radios.service ../away.service "$root/etc/systemd/system/graphical.target.wants/"
    for unused in serial-getty@ttyS0 getty@tty1 getty-static hostapd systemd-udev-trigger systemd-binfmt modprobe@ \
        ldconfig e2scrub_reap systemd-journal-catalog-update; do
        ln -sf /dev/null "$root/etc/systemd/system/$unused.service"
    done
    rm -rf "$root/etc/systemd/system/timers.target.wants"
}

[[ -e $root.built ]] || build_root
copy_checkout "$root/srv/new"
lend_network "$root"
inside "$root" env SYSTEMD_OFFLINE=1 /srv/new/systemd/install.sh >"$log" 2>&1 || fail "the installer failed: see $log"
prepare_to_boot
rm -f "$root.img"
mkfs.ext4 -q -d "$root" "$root.img" 4G
# With -icount the machine's clock counts its instructions, so that a busy host trips none of its time-outs.
# With sleep=off it skips the time in which it only waits.
timeout "${SECONDS_ALLOWED:-3600}" qemu-system-x86_64 -accel tcg -icount shift=0,sleep=off -cpu Nehalem -smp 1 -m 1024 \
    -nic none -vga none -display none -monitor none -serial "file:$log" \
    -drive "file=$root.img,format=raw,if=virtio,cache=unsafe" -kernel "$root/vmlinuz" -initrd "$root/initrd.img" \
    -append "root=/dev/vda console=ttyS0 loglevel=4 mitigations=off cryptomgr.notests" || fail "the machine did not power off: see $log"
rm "$root.img"
grep -aoE '(ok     |FAILED ).*' "$log"
grep -aq 'All is tried' "$log" || fail "see $log"
