from django.urls import URLPattern

from campaigns.api.endpoints import endpoint
from sheets.deleted import api as reads
from sheets.deleted import pictures

_DELETED = "campaigns/<int:id>/deleted/"

api = [
    *endpoint(_DELETED, get=reads.list_deleted),
    *endpoint(_DELETED + "purge/", post=reads.purge_deleted),
    *endpoint("characters/<int:id>/portrait/restore/", post=pictures.restore_portrait),
    *endpoint("pages/<int:id>/picture/restore/", post=pictures.restore_page_picture),
    *endpoint("former-pictures/<int:id>/", get=pictures.get_former_picture),
    *endpoint("former-pictures/<int:id>/restore/", post=pictures.restore_former_picture),
    *endpoint("pictures/<int:id>/restore/", post=pictures.restore_picture_in_text),
]

pages: list[URLPattern] = []
