import pytest
from fastapi.testclient import TestClient

from tests.umpire_ai.web.helpers import HOME
from umpire_ai.web import create_app


@pytest.fixture(scope="session")
def client(tmp_path_factory):
    """Shared, because its workers take a second to start."""
    app = create_app(tmp_path_factory.mktemp("saves"), games=["tests.toy:Toy"])
    with TestClient(app, base_url=HOME) as client:
        yield client


@pytest.fixture
def fresh(tmp_path):
    with TestClient(create_app(tmp_path), base_url=HOME) as client:
        yield client
