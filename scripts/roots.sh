# Shared by the check-*.sh scripts: builds and enters Debian roots, reaching packages as this machine does.
# shellcheck shell=bash

checkout=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
work=${RUMMYREF_ROOTS:-/var/tmp/rummyref-roots}
python=${PYTHON:-python3}

fail() {
    echo "${0##*/}: $*" >&2
    exit 1
}

need() {
    [[ $EUID == 0 ]] || fail "run this as root: it builds a Debian root"
    for program in "$@"; do
        command -v "$program" >/dev/null || fail "needs $program"
    done
    mkdir -p "$work"
    work=$(realpath "$work")
}

debian_mirror() {
    # shellcheck disable=SC2016
    local mirror=${DEBIAN_MIRROR:-$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p)}
    [[ $mirror ]] || fail "no Debian mirror is configured: run apt-get update, or set DEBIAN_MIRROR"
    echo "${mirror%/}"
}

# bootstrap ROOT SUITE [OPTION...]: a minimal root, built once and kept.
bootstrap() {
    local root=$1 suite=$2 mirror
    shift 2
    [[ -e $root.built ]] && return
    mirror=$(debian_mirror)
    rm -rf --one-file-system "$root"
    echo "Building $root"
    debootstrap --variant=minbase "$@" "$suite" "$root" "$mirror" >"$root.log" 2>&1 ||
        fail "debootstrap failed: see $root.log"
    touch "$root.built"
}

# lend_network ROOT: this machine's name resolution, certificates, apt proxy and pip index.
lend_network() {
    local root=$1 index
    cp -L --remove-destination /etc/hosts /etc/resolv.conf "$root/etc/"
    install -D -m 644 /etc/ssl/certs/ca-certificates.crt "$root/etc/host-certificates.crt"
    apt-config dump | sed -n '/^Acquire::https\?::Proxy/p' >"$root/etc/apt/apt.conf.d/90host"
    index=${PIP_INDEX_URL:-$("$python" -m pip config get global.index-url 2>/dev/null || true)}
    printf '[global]\ncert = /etc/host-certificates.crt\n%s\n' "${index:+index-url = $index}" >"$root/etc/pip.conf"
}

# inside ROOT COMMAND...: runs it there, with nothing of this shell's environment but its proxies.
inside() {
    local root=$1
    shift
    chroot "$root" /usr/bin/env -i PATH=/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin \
        HOME=/root LANG=C.UTF-8 DEBIAN_FRONTEND=noninteractive \
        ${http_proxy:+"http_proxy=$http_proxy"} ${https_proxy:+"https_proxy=$https_proxy"} "$@"
}

# copy_checkout FOLDER: the files that git does not ignore, as they are on disk.
copy_checkout() {
    rm -rf "$1"
    mkdir -p "$1"
    git -C "$checkout" ls-files -z -co --exclude-standard | tar -C "$checkout" --null --ignore-failed-read -T - -c | tar -C "$1" -x
}

# start_no_daemons ROOT: a package that is installed there must start nothing on this machine.
start_no_daemons() {
    printf '#!/bin/sh\nexit 101\n' >"$1/usr/sbin/policy-rc.d"
    chmod +x "$1/usr/sbin/policy-rc.d"
}

# stand_in_for_the_pi ROOT: empty packages for the two that only Raspberry Pi's archive has.
stand_in_for_the_pi() {
    local archive=$1/srv/pi package folder
    local -A depends=([python3-picamera2]="python3-numpy, python3-pil" [python3-lgpio]=python3)
    rm -rf "$archive"
    for package in "${!depends[@]}"; do
        folder=$archive/$package
        mkdir -p "$folder/DEBIAN"
        printf 'Package: %s\nVersion: 1\nArchitecture: all\nMaintainer: none\nDepends: %s\nDescription: stand-in\n' \
            "$package" "${depends[$package]}" >"$folder/DEBIAN/control"
        dpkg-deb --build "$folder" "$folder.deb" >/dev/null
        printf '%s\nFilename: ./%s.deb\nSize: %s\nSHA256: %s\n\n' "$(cat "$folder/DEBIAN/control")" "$package" \
            "$(stat -c %s "$folder.deb")" "$(sha256sum <"$folder.deb" | cut -c -64)" >>"$archive/Packages"
    done
    echo "deb [trusted=yes] file:/srv/pi ./" >"$1/etc/apt/sources.list.d/pi.list"
}
