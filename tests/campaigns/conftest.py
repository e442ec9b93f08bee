from tests.party import party  # noqa: F401
from tests.sockets import sockets  # noqa: F401
