from django.urls import path

from campaigns.api.endpoints import endpoint
from sheets.story import actions, views
from sheets.story import api as reads

_CAMPAIGN = "campaigns/<int:id>/"

api = [
    *endpoint(_CAMPAIGN + "story/", get=reads.get_story),
    *endpoint(_CAMPAIGN + "story/html/", get=reads.get_story_html),
    *endpoint(_CAMPAIGN + "story/markdown/", get=reads.get_story_markdown),
    *endpoint(_CAMPAIGN + "epilogue/", get=reads.get_epilogue, patch=actions.edit_epilogue),
    *endpoint(_CAMPAIGN + "epilogue/publish/", post=actions.publish_epilogue),
]

pages = [path(_CAMPAIGN + "story/", views.story, name="story")]
