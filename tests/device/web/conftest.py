import pytest

from tests.device.web.served import Served


@pytest.fixture
def served(tmp_path):
    served = Served(tmp_path)
    yield served
    served.close()
