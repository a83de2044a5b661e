"""The real page over a box whose NetworkManager and clock are stand-ins. Time passes only in `wait`."""

from device.box.box import Box, Parts
from device.box.wifi import CHECK_SECONDS
from tests.device.web.served import Served


class Visit(Served):
    def __init__(self, data_dir, daemons, **parts):
        self.daemons, self._parts = daemons, Parts(bus=daemons and daemons.address, **parts)
        super().__init__(data_dir)
        self.phone = self.linked()

    def make_box(self):
        self.box = Box(self.appliance, self._parts)
        if self.box.wifi:
            self.box.wifi.check()
        return self.box

    def wait(self, seconds=CHECK_SECONDS):
        wifi = self.box.wifi
        while wifi.worker.do_next():
            pass
        self.appliance.clock.sleep(seconds)
        wifi.check()

    def network(self):
        return self.phone.get("/api/network").json()

    def join(self, name, password=""):
        answer = self.phone.post("/api/network/join", json={"name": name, "password": password})
        self.wait()
        return answer
