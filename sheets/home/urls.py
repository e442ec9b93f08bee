from django.urls import path

from campaigns.api.endpoints import endpoint
from sheets.home import api as reads
from sheets.home import views

_CAMPAIGN = "campaigns/<int:id>/"

api = [
    *endpoint(_CAMPAIGN + "missed/", get=reads.get_missed, post=reads.mark_read),
    *endpoint(_CAMPAIGN + "unread/", get=reads.get_unread, post=reads.mark_posts_read),
]

pages = [
    path(_CAMPAIGN + "home/part/", views.home, name="home_part"),
    path(_CAMPAIGN + "missed/", views.missed, name="missed"),
]
