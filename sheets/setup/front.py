"""The front page: one form for an account and a first campaign, or the user's campaigns."""

from datetime import timedelta

from django.conf import settings
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import get_language

from campaigns import limits, throttle
from campaigns.actions.accounts import SignUpInput, may_host, may_sign_up, sign_up
from campaigns.actions.deleting import restorable_by
from campaigns.api.endpoints import user_of
from campaigns.inputs import validated
from campaigns.models import Role, SeatClaim, User, secret_code
from campaigns.web.forms import (
    browser_key,
    entrance_form,
    form_page,
    is_logged_in_as_typed,
    log_in_as,
)
from sheets.setup.actions import NewCampaignInput, look_around, start_campaign

_KEPT = timedelta(days=limits.DAYS_TO_RESTORE)


class FirstCampaignInput(SignUpInput, NewCampaignInput):
    """Validates both halves at once, so that the form shows all its errors together."""


@entrance_form
def front(request: HttpRequest, code: str = "") -> HttpResponse:
    data = request.POST.copy()
    data["language"], data["signup_code"] = get_language(), code
    if is_logged_in_as_typed(request):
        seat = user_of(request).seats.filter(campaign__name=data.get("name", "").strip()).last()
        return redirect("campaign", seat.campaign_id) if seat else redirect("front")
    if request.user.is_authenticated and "look_around" in data:
        # A double tap, or an old tab. Neither may replace the log-in.
        seat = user_of(request).seats.filter(role=Role.GM).last()
        return redirect("campaign", seat.campaign_id) if seat else redirect("front")
    if request.user.is_authenticated and not code:
        return _own_campaigns(request, data)
    return _sign_up(request, data, code)


def _start(user: User, data: QueryDict, key: str | None) -> HttpResponse:
    return redirect("campaign", start_campaign(user, data, key=key).campaign_id)


def _own_campaigns(request: HttpRequest, data: QueryDict) -> HttpResponse:
    user = user_of(request)
    claims = SeatClaim.objects.select_related("member__campaign")
    run = user.seats.filter(role=Role.GM).values("campaign")
    context = {
        "seats": user.seats.select_related("campaign"),
        "claims": claims.filter(user=user),
        "with_claims": claims.filter(member__campaign__in=run).values_list(
            "member__campaign", flat=True
        ),
        "deleted": [
            (each, each.deleted_at + _KEPT) for each in restorable_by(user) if each.deleted_at
        ],
        "may_host": may_host(user),
        "form_key": secret_code(),
    }
    # The same form with other contents, as after going back, is another request.
    fields = ("form_key", "name", "sample", "starter", "settings.toughness")
    key = repr([data.get(field) for field in fields])
    return form_page(request, "setup/campaigns.html", lambda: _start(user, data, key), context)


def _look_around(request: HttpRequest, code: str) -> HttpResponse:
    seat = look_around(code, get_language(), key=browser_key(request))
    assert seat.user
    log_in_as(request, seat.user)
    return redirect("campaign", seat.campaign_id)


def _sign_up(request: HttpRequest, data: QueryDict, code: str) -> HttpResponse:
    def submit() -> HttpResponse:
        throttle.count_entrance(request.META["REMOTE_ADDR"])
        if "look_around" in data:
            return _look_around(request, code)
        will_import = "import" in data
        validated(SignUpInput if will_import else FirstCampaignInput, data)
        key = browser_key(request)
        user = sign_up(data, key=key)
        data["gm_name"] = request.POST["username"]
        onward = redirect(reverse("front") + "#import") if will_import else _start(user, data, key)
        log_in_as(request, user)
        return onward

    context = {"may_sign_up": may_sign_up(code), "is_open_to_host": settings.SIGNUP_OPEN}
    return form_page(request, "setup/front.html", submit, context)
