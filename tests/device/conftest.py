import pytest

from device.runtime.appliance import Appliance


@pytest.fixture(autouse=True)
def closed_appliances(monkeypatch):
    """Each button polls on a thread of its own, and hundreds left open would slow every later test."""
    made, make = [], Appliance.__init__

    def noting(appliance, *arguments, **options):
        make(appliance, *arguments, **options)
        made.append(appliance)

    monkeypatch.setattr(Appliance, "__init__", noting)
    yield
    for appliance in made:
        appliance.close()
