import pytest

from tests.servers import Server


@pytest.fixture(params=["sqlite", "postgres"])
def new_database(request):
    """Makes the environment for one more empty database."""
    if request.param == "sqlite":
        return dict
    cluster = request.getfixturevalue("postgres")
    return lambda: {"DATABASE_URL": cluster.new_database()}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server"), "--log-requests") as running:
        yield running
