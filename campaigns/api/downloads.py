from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify


def download(content: bytes, name: str, suffix: str, content_type: str) -> HttpResponse:
    """A file to save. `name` is a user's text, of which only letters and digits are kept."""
    filename = (slugify(name, allow_unicode=True) or "zwielicht") + suffix
    headers = {"Content-Disposition": content_disposition_header(True, filename)}
    return HttpResponse(content, content_type=content_type, headers=headers)
