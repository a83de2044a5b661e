import pytest

from vision.tiles.recogniser import Recogniser


@pytest.fixture(scope="package")
def recogniser():
    return Recogniser(threads=1)
