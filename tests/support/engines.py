"""Running tests on PostgreSQL too. Each test process starts a server of its own on loopback."""

import pytest

from benchmarks import postgresql as servers


def pytest_addoption(parser):
    parser.addoption(
        "--require-postgresql", action="store_true", help="fail, not skip, without PostgreSQL"
    )


def pytest_generate_tests(metafunc):
    if (
        metafunc.definition.get_closest_marker("both_engines")
        and "location" in metafunc.fixturenames
    ):
        metafunc.parametrize("location", ["sqlite", "postgresql"], indirect=True)


@pytest.fixture(scope="session")
def postgresql(pytestconfig):
    if not servers.programs():
        missing = pytest.fail if pytestconfig.getoption("require_postgresql") else pytest.skip
        missing("PostgreSQL's server is not installed")
    with servers.postgresql() as server:
        yield server


@pytest.fixture
def address(postgresql):
    """Of an empty database."""
    return postgresql.new_database()


@pytest.fixture
def location(request, tmp_path):
    """Where the test's database is: a file, unless the test is marked `both_engines`."""
    if getattr(request, "param", "sqlite") == "postgresql":
        return request.getfixturevalue("address")
    return tmp_path / "test.db"
