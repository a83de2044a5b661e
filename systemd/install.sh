#!/bin/bash
# Installs, upgrades or removes the rummyref service on 64-bit Raspberry Pi OS.
set -euo pipefail
umask 022

here=$(cd "$(dirname "$0")" && pwd)
prefix=/opt/rummyref
config=/etc/rummyref/config.toml
data=/var/lib/rummyref
unit=/etc/systemd/system/rummyref.service
rule=/etc/polkit-1/rules.d/50-rummyref.rules
wifi=/etc/NetworkManager/conf.d/50-rummyref-wifi.conf
launcher=/usr/local/bin/rummyref
system_python=/usr/bin/python3

usage() {
    cat <<EOF
Usage: sudo systemd/install.sh [--country XX] [--uninstall [--purge]]

Installs rummyref as a service that starts at boot. Run it again to upgrade: the config and games are kept.
  --country XX  switch the Wi-Fi on for that country, such as DE, if Raspberry Pi Imager was not told one
  --uninstall   remove the service and the program, and keep $config and $data
  --purge       with --uninstall, delete the config and every game too
EOF
}

fail() {
    echo "install.sh: $1" >&2
    exit "${2:-1}"
}

step() {
    echo "==> $1"
}

check_system() {
    command -v apt-get >/dev/null || fail "this is not Raspberry Pi OS: it has no apt-get"
    [[ $(getconf LONG_BIT) == 64 ]] || fail "this system is 32-bit: write 64-bit Raspberry Pi OS to the card"
    [[ -f $here/../pyproject.toml ]] || fail "run this from a whole copy of rummyref: pyproject.toml is missing"
}

install_packages() {
    step "Installing the system's packages"
    apt-get update
    apt-cache show python3-picamera2 >/dev/null 2>&1 ||
        fail "apt has no python3-picamera2: this needs Raspberry Pi OS, Bookworm or Trixie, and a network"
    # picamera2 comes from apt, which keeps it matched to libcamera. A new Pi's own updates may hold the lock.
    DEBIAN_FRONTEND=noninteractive apt-get -o DPkg::Lock::Timeout=300 install -y --no-install-recommends \
        python3-picamera2 python3-gpiozero python3-lgpio python3-numpy python3-venv espeak-ng polkitd iw \
        dnsmasq-base # for the hotspot. The package dnsmasq would hold its port.
    $system_python -I -c 'import sys; sys.exit(sys.version_info < (3, 11))' ||
        fail "Python is older than 3.11: this needs Raspberry Pi OS Bookworm or Trixie"
}

# Each release gets a new environment, so that a failed upgrade leaves the old one running.
build_environment() {
    step "Installing rummyref"
    mkdir -p $prefix
    environment=$(mktemp -d $prefix/env-XXXXXX)
    trap 'rm -rf "$environment"; echo "install.sh: stopped; any earlier installation is unchanged" >&2' EXIT
    chmod 755 "$environment"
    $system_python -m venv --system-site-packages "$environment"
    local python=("$environment/bin/python" -I)
    local pip=("${python[@]}" -m pip install --disable-pip-version-check --prefer-binary)

    # apt's picamera2 is built against apt's numpy, and does not load beside another.
    $system_python -I -c 'import numpy; print(f"numpy=={numpy.__version__}")' >"$environment/constraints.txt"
    "${pip[@]}" --constraint "$environment/constraints.txt" "$(dirname "$here")[heic]"
    if [[ $("${python[@]}" -c 'import picamera2' 2>&1) == *"numpy.dtype size changed"* ]]; then
        "${pip[@]}" --force-reinstall --no-deps simplejpeg
    fi
    ORT_DISABLE_TELEMETRY=1 "${python[@]}" -c 'import cv2, onnxruntime'
    "$environment/bin/rummyref" --help >/dev/null
    trap - EXIT
}

add_user() {
    step "Setting up the service's user, config and data"
    # A unit that names a missing group does not start.
    for group in rummyref video gpio audio; do
        groupadd --system --force $group
    done
    id rummyref >/dev/null 2>&1 ||
        useradd --system --gid rummyref --home-dir $data --no-create-home --shell /usr/sbin/nologin rummyref
    if [[ ${SUDO_USER:-root} != root ]]; then
        usermod --append --groups rummyref,video,gpio "$SUDO_USER"
    fi
    install -d -o rummyref -g rummyref -m 2775 $data
    [[ -e $config ]] || install -D -m 644 "$here/config.toml" $config
}

# A Pi that dozes between beacons answers phones late, and misses their search for its name.
keep_wifi_awake() {
    step "Switching off Wi-Fi power saving"
    # NetworkManager reads this at the next boot. Until then, iw does the same without dropping the connection.
    install -D -m 644 "$here/50-rummyref-wifi.conf" $wifi
    if [[ -d /sys/class/net/wlan0/wireless ]]; then
        iw dev wlan0 set power_save off || true
    fi
}

# A Pi's radio stays off until it knows which country's rules to keep.
set_wifi_country() {
    command -v raspi-config >/dev/null || return 0
    if [[ $country ]]; then
        raspi-config nonint do_wifi_country "$country"
    elif ! raspi-config nonint get_wifi_country >/dev/null; then
        advice="No Wi-Fi country is set, so there can be no hotspot: run this again with --country XX."
    fi
}

start_service() {
    step "Starting the service"
    [[ ! -e $unit ]] || systemctl stop rummyref.service
    ln -sfn "$environment" $prefix/current
    find $prefix -maxdepth 1 -name 'env-*' ! -path "$environment" -exec rm -rf {} +
    install -m 755 /dev/null $launcher
    cat >$launcher <<EOF
#!/bin/sh
# What a command writes to the data folder, the service must be able to change.
umask 002
exec $prefix/current/bin/rummyref "\$@"
EOF
    install -D -m 644 "$here/rummyref.service" $unit
    install -D -m 644 "$here/50-rummyref.rules" $rule
    sync
    systemctl daemon-reload
    systemctl enable rummyref.service
    systemctl start rummyref.service ||
        fail "rummyref is installed but did not start: see \`rummyref doctor\` and \`journalctl -u rummyref\`"
}

say_what_next() {
    cat <<EOF

rummyref is running, and starts whenever the Pi does. Its settings are in $config.
Scan this code with a phone. The page does the rest, beginning with the camera.

EOF
    (cd / && runuser -u rummyref -- env HOME=/nonexistent $launcher pair) || true
    [[ ! $advice ]] || echo "$advice"
}

remove() {
    [[ ! -e $unit ]] || systemctl disable --now rummyref.service
    rm -rf $unit $rule $wifi $launcher $prefix
    systemctl daemon-reload
    if $purge; then
        rm -rf "$(dirname $config)" $data
        ! id rummyref >/dev/null 2>&1 || userdel rummyref
        ! getent group rummyref >/dev/null || groupdel rummyref
        echo "rummyref is removed, with its config and games."
    else
        echo "rummyref is removed. $config and the games in $data are kept."
    fi
}

uninstall=false
purge=false
country=
advice=
while (($#)); do
    word=$1
    shift
    case $word in
    --country)
        [[ ${1:-} =~ ^[A-Za-z]{2}$ ]] || fail "--country takes two letters, such as DE" 2
        country=${1^^}
        shift
        ;;
    --uninstall) uninstall=true ;;
    --purge) purge=true ;;
    -h | --help)
        usage
        exit
        ;;
    *) fail "unknown option $word: see --help" 2 ;;
    esac
done
if $purge && ! $uninstall; then
    fail "--purge only goes with --uninstall" 2
fi
[[ $EUID == 0 ]] || fail "run this with sudo"

if $uninstall; then
    remove
else
    check_system
    install_packages
    build_environment
    add_user
    keep_wifi_awake
    set_wifi_country
    start_service
    say_what_next
fi
