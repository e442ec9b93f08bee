"""Every feature's `urls.py` lists its `api` routes and its `pages`."""

from importlib import import_module

from sheets.apps import FEATURES

_urls = [import_module(f"sheets.{feature}.urls") for feature in FEATURES]
api = [route for urls in _urls for route in urls.api]
# Django tries one route after the other, and a roll is the most frequent request.
api.sort(key=lambda route: route.name != "roll_check")
pages = [route for urls in _urls for route in urls.pages]
