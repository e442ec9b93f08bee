from django.db.models.signals import post_migrate

from sheets.search import trigrams
from sheets.web.slots import fill_slot

_TEMPLATE = "search/search.html"

fill_slot("header", f"{_TEMPLATE}#in-header", order=20)
fill_slot("body", f"{_TEMPLATE}#box", order=30)
fill_slot("icons", f"{_TEMPLATE}#icons")

post_migrate.connect(trigrams.set_up)
