from django.urls import path

from campaigns.api.endpoints import does, endpoint
from campaigns.api.responses import created
from sheets.clocks import actions, views

_CLOCK = "clocks/<int:id>/"

api = [
    *endpoint(
        "campaigns/<int:id>/clocks/",
        get=views.list_clocks,
        post=does(actions.create_clock, created, status=201),
    ),
    *endpoint(_CLOCK, get=views.get_clock, patch=actions.edit_clock, delete=actions.delete_clock),
    *endpoint(_CLOCK + "tick/", post=actions.tick_clock),
    *endpoint(_CLOCK + "reveal/", post=actions.reveal_clock),
    *endpoint(_CLOCK + "hide/", post=actions.hide_clock),
    *endpoint(_CLOCK + "move/", post=actions.move_clock),
    *endpoint(_CLOCK + "put-away/", post=actions.put_clock_away),
]

pages = [
    path(_CLOCK + "dialog/", views.clock_dialog, name="clock_dialog"),
    path("prompts/<int:id>/clock/dialog/", views.clock_cost_dialog, name="clock_cost_dialog"),
]
