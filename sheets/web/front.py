"""The front page: one form for an account and a first campaign, or the user's campaigns."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import get_language

from campaigns import throttle
from campaigns.actions.accounts import SignUpInput, may_host, may_sign_up, sign_up
from campaigns.api.endpoints import user_of
from campaigns.inputs import validated
from campaigns.web.forms import form_page, log_in_as
from sheets.actions.campaign import NewCampaignInput, start_campaign


class FirstCampaignInput(SignUpInput, NewCampaignInput):
    """Validates both halves at once, so that the form shows all its errors together."""


def front(request: HttpRequest, code: str = "") -> HttpResponse:
    data = request.POST.copy()
    data["language"], data["signup_code"] = get_language(), code
    if request.user.is_authenticated and not code:
        user = user_of(request)
        return form_page(
            request,
            "entrance/campaigns.html",
            lambda: redirect("campaign", start_campaign(user, data).campaign_id),
            {"seats": user.seats.select_related("campaign"), "may_host": may_host(user)},
        )

    def submit() -> HttpResponse:
        throttle.count_entrance(request.META["REMOTE_ADDR"])
        validated(FirstCampaignInput, data)
        user = sign_up(data)
        data["gm_name"] = request.POST["username"]
        seat = start_campaign(user, data)
        log_in_as(request, user)
        return redirect("campaign", seat.campaign_id)

    return form_page(request, "entrance/front.html", submit, {"may_sign_up": may_sign_up(code)})
