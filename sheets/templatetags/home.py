from django import template

from sheets.home.views import is_at_home

register = template.Library()
register.filter(is_at_home)
