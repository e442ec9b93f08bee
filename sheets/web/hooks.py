from django.core import checks

from sheets.web.checks import check_slots

checks.register(check_slots)
