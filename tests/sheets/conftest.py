from tests.party import party  # noqa: F401
