"""Texts and dates as the whole story has them."""

from django import template

from sheets.sessions.recap_markdown import day_of
from sheets.story.book import text_html

register = template.Library()

register.filter("day_of", day_of)
register.filter("in_the_book", text_html)
