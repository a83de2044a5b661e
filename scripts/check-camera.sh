#!/bin/bash
# Runs the camera code on the real picamera2 and libcamera's virtual camera, in a Debian Trixie root.
# Needs root, debootstrap and 1.5 GB. The root is kept in $RUMMYREF_ROOTS, so a second run takes seconds.
set -euo pipefail
# shellcheck source=scripts/roots.sh
source "$(dirname "$0")/roots.sh"
need debootstrap git
root=$work/trixie

bootstrap "$root" trixie
if [[ ! -e $root/opt/site.ready ]]; then
    lend_network "$root"
    echo "deb $(debian_mirror) trixie-backports main" >"$root/etc/apt/sources.list.d/backports.list"
    inside "$root" apt-get -qq update
    apt=(apt-get -qq install --no-install-recommends)
    inside "$root" "${apt[@]}" python3-numpy python3-pil python3-prctl python3-pip libarchive13t64 >/dev/null
    # Trixie's own libcamera is too old for this picamera2.
    inside "$root" "${apt[@]}" -t trixie-backports python3-libcamera libcamera-ipa >/dev/null
    pip=(python3 -m pip install -q --root-user-action ignore --upgrade --target /opt/site)
    inside "$root" "${pip[@]}" pydantic
    inside "$root" "${pip[@]}" --no-deps picamera2==0.3.38 opencv-python-headless \
        piexif simplejpeg videodev2 av libarchive-c tqdm OpenEXR
    touch "$root/opt/site.ready"
fi
copy_checkout "$root/src"
inside "$root" env PYTHONPATH=/opt/site:/src timeout 300 \
    python3 -c 'from scripts.virtual_camera import main; main()'
