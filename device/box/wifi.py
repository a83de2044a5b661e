"""Keeps the box within reach of phones: on a known Wi-Fi, or else as its own hotspot.

A network that is joined from the page is on trial. It is kept once a paired phone has reached the page over
it. Hotel and guest networks keep their clients apart, so otherwise the box goes back to where it was.
Nothing changes in mid-game.
"""

import logging
from collections.abc import Callable
from dataclasses import dataclass, field

from device.hardware.clock import Clock
from device.hardware.system import wifi_profiles
from device.hardware.system.bus import BusError
from device.hardware.system.network_manager import Links, NetworkManager, Radio, has_guests
from device.hardware.system.wifi_profiles import Network, Profile, Settings
from device.referee.intents import Refused
from device.runtime.worker import Worker
from device.settings.box import Hotspot
from scoring.words.message import Message, reason

CHECK_SECONDS = 5.0
GRACE_SECONDS = 40.0  # with no network, in which NetworkManager may find one by itself
RETRY_SECONDS = 180.0  # with nobody on the hotspot, before known networks are tried again
TRIAL_MINUTES = 5
ANSWER_SECONDS = 1.5  # for the phone to get its answer before the radio leaves
# NetworkManager's reasons for a failure. Any other is given by its number.
REASONS = {5: "no_address", 7: "refused", 8: "dropped", 11: "dropped", 53: "not_found", -1: "timed_out"}

log = logging.getLogger(__name__)


@dataclass
class _Trial:
    name: str
    ssid: bytes
    settings: Settings | None = field(repr=False)  # with the password, until NetworkManager has it
    profile: str | None = None
    new: bool = True
    before: Profile | None = None
    until: float | None = None  # once it is joined
    reached: bool = False


class Wifi:
    """The radio is only ever changed on `worker`. The other methods, and the values, are for any thread."""

    def __init__(
        self,
        manager: NetworkManager,
        hotspot: Hotspot,
        clock: Clock,
        mid_game: Callable[[], bool],
        on_change: Callable[[], object],
    ) -> None:
        self.hotspot = hotspot
        self.worker = Worker("Wi-Fi")
        self.links = Links(None, cable=False)
        self.in_range: list[Network] = []
        self.known: list[Profile] = []
        self.failure: str | None = None  # why the last network that was asked for was given up
        self.trouble: str | None = None  # why it cannot do its work
        self.addresses: dict[str, str] = {}  # that the box was given, by each network's name
        self._manager, self._clock, self._mid_game = manager, clock, mid_game
        self._on_change = on_change
        self._trial: _Trial | None = None
        self._content_at = clock.now()  # when there was last a network, or a phone on the hotspot

    @property
    def is_hotspot(self) -> bool:
        profile = self.links.profile
        return profile is not None and profile.hotspot and profile.ours

    @property
    def joining(self) -> str | None:
        trial = self._trial
        return trial.name if trial and not trial.reached else None

    def join(self, name: str, password: str) -> None:
        """Returns at once, and the radio follows. A known network needs no password."""
        self._refuse_unless_free()
        typed = Network(name.encode(), "wpa-psk" if password else "open")
        network = next((one for one in self.in_range if one.name in (name, name.strip())), typed)
        known = next((one for one in self.known if one.ssid == network.ssid), None)
        if known and not password:
            trial = _Trial(network.name, network.ssid, None, known.path, new=False)
        else:
            trial = _Trial(network.name, network.ssid, wifi_profiles.joining(network, password))
        self._trial, self.failure = trial, None
        self.worker.do(lambda: self._clock.sleep(ANSWER_SECONDS))
        self.worker.do(self.check)

    def scan(self) -> None:
        """Waits for it."""
        self._refuse_unless_free()
        self.worker.ask(self._scan).result()

    def reached(self) -> None:
        """Call when a paired phone has asked for anything."""
        if (trial := self._trial) and trial.until is not None:
            trial.reached = True
            self.worker.do(self.check)

    def check(self) -> None:
        """Does whatever is due. It is the worker's idle job."""
        before = (self.links, self.joining, self.failure, self.trouble)
        try:
            self._check()
        except (BusError, OSError) as error:
            if reason(error) != self.trouble:
                log.warning("the Wi-Fi cannot be looked after: %s", error)
            self.trouble = reason(error)
        if before != (self.links, self.joining, self.failure, self.trouble):
            self._on_change()

    def _check(self) -> None:
        trial, now = self._trial, self._clock.now()
        if trial and trial.reached:
            self._keep(trial)
        if self._mid_game():
            self._content_at = now
            if trial and trial.until is None:
                self._trial, self.failure = None, Message("box.wifi.mid_game")
            return
        radio = self._read().radio
        if radio is None or not radio.usable:
            self._trial, self.trouble = None, Message("box.wifi.radio_off" if radio else "box.wifi.no_radio")
        elif self._trial and trial:
            self._follow(trial, radio)
        elif self.is_hotspot:
            if has_guests(radio) or not any(profile.automatic for profile in self.known):
                self._content_at = now
            elif now - self._content_at >= RETRY_SECONDS:
                self._manager.disconnect(radio)
                self._find_a_way(radio)
        elif radio.connected or self.links.cable:
            self._content_at, self.trouble = now, None
        elif not radio.connecting and now - self._content_at >= GRACE_SECONDS:
            self._find_a_way(radio)

    def _read(self) -> Links:
        links = self._manager.links()
        if links != self.links:
            self.known, self.links = self._manager.known(), links
        if links.profile and links.address:
            self.addresses[links.profile.name] = links.address
        return links

    def _scan(self) -> None:
        """A Pi that is a hotspot may see nothing else, so it then keeps the list that it made before."""
        if radio := self._read().radio:
            found = [one for one in self._manager.scan(radio) if one.name != self.hotspot.name]
            self.in_range = self.in_range if self.is_hotspot and not found else found

    def _find_a_way(self, radio: Radio) -> None:
        """NetworkManager does not retry a profile whose password once failed, so each is asked for."""
        self._content_at = self._clock.now()
        self._scan()
        found = self._read().radio
        if self._mid_game() or (found and (found.connected or found.connecting)):
            return
        near = {one.ssid for one in self.in_range}
        hopeful = [one for one in self.known if one.automatic and (one.hidden or one.ssid in near)]
        if all(self._manager.activate(radio, profile.path) is not None for profile in hopeful):
            self._open_hotspot(radio)
        self._read()

    def _open_hotspot(self, radio: Radio) -> None:
        settings = wifi_profiles.hotspot(self.hotspot.name, self.hotspot.key)
        _, failed = self._manager.add(radio, settings, passing=True)
        self._content_at = self._clock.now()
        self.trouble = None if failed is None else Message("box.wifi.no_hotspot", number=failed)
        log.warning(self.trouble or f"there is no known network, so the hotspot {self.hotspot.name} is open")

    def _follow(self, trial: _Trial, radio: Radio) -> None:
        if trial.until is None:
            trial.before = None if self.is_hotspot else self.links.profile
            if why := self._connect(trial, radio):
                self._give_up(trial, radio, why)
            else:
                trial.until = self._clock.now() + TRIAL_MINUTES * 60
                self._read()
        elif self._clock.now() >= trial.until:
            address = self.addresses.get(trial.name, "?")
            why = Message("box.wifi.unreached", name=trial.name, address=address, minutes=TRIAL_MINUTES)
            self._give_up(trial, radio, why)

    def _connect(self, trial: _Trial, radio: Radio) -> str | None:
        """Gives the reason if it fails."""
        settings, trial.settings = trial.settings, None
        try:
            if settings:
                trial.profile, failed = self._manager.add(radio, settings, passing=False)
            else:
                failed = self._manager.activate(radio, str(trial.profile))
        except BusError as error:
            return reason(error)
        if failed is None:
            return None
        return Message(f"box.wifi.failed.{REASONS.get(failed, 'other')}", name=trial.name, number=failed)

    def _keep(self, trial: _Trial) -> None:
        """It takes the place of any that was joined from the page with an older password."""
        self._trial = None
        if trial.new and trial.profile:
            self._manager.save(trial.profile)
            for old in self._manager.known():
                if old.ours and old.ssid == trial.ssid and old.path != trial.profile:
                    self._manager.delete(old.path)
            self.known = self._manager.known()

    def _give_up(self, trial: _Trial, radio: Radio, why: str) -> None:
        self._trial, self.failure = None, why
        log.warning("%s", why)
        if trial.new and trial.profile:
            self._manager.delete(trial.profile)
        if trial.before is None or self._manager.activate(radio, trial.before.path) is not None:
            links = self._read()
            if not (self.is_hotspot or links.cable):
                self._open_hotspot(radio)
        self._read()

    def _refuse_unless_free(self) -> None:
        if self._mid_game():
            raise Refused(Message("box.wifi.mid_game"))
        if trial := self._trial:
            raise Refused(Message("box.wifi.busy", name=trial.name))
        if not (self.links.radio and self.links.radio.usable):
            raise Refused(self.trouble or Message("box.wifi.no_radio"))
