"""`doctor`'s checks, made by the referee while it runs. It asks its own camera and pins, which it holds."""

from collections.abc import Iterator

from device.checkup import devices, machine
from device.checkup.findings import Finding, failed, passed, warned
from device.checkup.networks import check_networks
from device.checkup.versions import versions
from device.checkup.wifi import judge_wifi
from device.hardware.cameras.errors import CameraError
from device.hardware.cameras.interface import Camera
from device.hardware.system.network_manager import Links
from device.runtime.appliance import Appliance
from scoring.errors import RummyrefError

# What the page already gives notice of, by the name of the check that it fails.
NOTICES = {"config": "config", "settings": "settings", "panel": "GPIO", "recording": "recording"}


def check_running(appliance: Appliance, camera: Camera | None, links: Links | None) -> Iterator[Finding]:
    """In a game it leaves out the networks and the camera, whose checks would hold up verdicts."""
    view, folder = appliance.view, appliance.data_dir
    yield machine.check_versions(versions())
    for notice in view.notices:
        if notice.about in NOTICES:
            yield failed(NOTICES[notice.about], notice.message, "")
    yield from machine.check_data(folder)
    yield from machine.check_pi()
    if links:
        yield judge_wifi(links)
    if not view.in_game:
        yield from check_networks(folder)
    if view.has_camera:
        yield devices.check_calibration(folder)[0]
    if camera and view.in_game:
        yield warned("camera", "it and the speed are not tried during a game", "check again after the game")
    elif camera:
        yield _check_camera(appliance, camera)
    yield devices.check_voice(appliance.panel_config)
    if appliance.outputs.panel:
        yield passed("GPIO", f"the referee holds all {len(appliance.panel_config.wiring())} pins")


def _check_camera(appliance: Appliance, camera: Camera) -> Finding:
    try:
        return appliance.set_up.with_camera(lambda: devices.try_camera(camera))
    except CameraError as error:
        return failed("camera", error.problem, error.remedy or "check its cable")
    except RummyrefError as error:
        return failed("camera", str(error), "check its cable")
