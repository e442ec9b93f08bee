from django.urls import URLPattern

from campaigns.api.endpoints import endpoint
from sheets.storage.usage import get_storage

api = endpoint("campaigns/<int:id>/storage/", get=get_storage)
pages: list[URLPattern] = []
