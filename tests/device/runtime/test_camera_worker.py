from types import SimpleNamespace

from device.hardware.clock import FakeClock
from device.runtime.camera_worker import LOG_SECONDS, CameraWorker


def test_each_kind_of_fault_in_watching_is_logged_but_not_at_every_glance(caplog):
    faults, clock = [KeyError, KeyError, ValueError, KeyError], FakeClock()

    def watch(camera, question):
        raise faults.pop(0)

    view = SimpleNamespace(notices=(), question=object())
    worker = CameraWorker(None, SimpleNamespace(watch=watch), None, clock, None, lambda: view, strict=False)
    for pause in (1, 1, LOG_SECONDS, 1):
        worker.watch()
        clock.sleep(pause)
    assert [record.exc_info[0] for record in caplog.records] == [KeyError, ValueError, KeyError]
