from rest_framework.request import Request

from campaigns.api.endpoints import handler, user_of
from campaigns.files.progress import Progress, progress_of


@handler()
def get_progress(request: Request, key: str) -> Progress:
    """How far your running import or export is. `key` is the Idempotency-Key that it came with."""
    return progress_of(user_of(request).pk, key)
