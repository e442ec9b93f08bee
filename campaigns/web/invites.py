"""The invite link. Opening it changes nothing, because chat apps fetch links to preview them."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from campaigns import throttle
from campaigns.actions import seats
from campaigns.api.endpoints import user_of
from campaigns.models import Campaign
from campaigns.web.forms import browser_key, entrance_form, form_page, log_in_as
from campaigns.web.visits import signed_in


@entrance_form
def join(request: HttpRequest, code: str) -> HttpResponse:
    campaign = Campaign.objects.filter(invite_code=code, unfinished="").first()
    if campaign is None:
        message = _("This invite link no longer works. Ask your GM for the new one.")
        return render(request, "error.html", {"message": message}, status=404)
    user = user_of(request) if request.user.is_authenticated else None
    if user and campaign.members.filter(user=user).exists():
        return redirect("campaign", campaign.pk)
    context = {
        "invited_to": campaign,
        "free_seats": campaign.members.filter(user=None, removed=False),
        "claims": campaign.waiting_claims.filter(user=user) if user else (),
    }

    def submit() -> HttpResponse:
        throttle.count_entrance(request.META["REMOTE_ADDR"])
        try:
            arrival = seats.join(user, code, request.POST, key=browser_key(request))
        except seats.SeatExists:
            context["may_claim"] = True
            raise
        if user is None:
            log_in_as(request, arrival.user)
        if not arrival.waits_for_gm:
            return redirect("campaign", campaign.pk)
        request.session[f"invite:{campaign.pk}"] = code
        return redirect("claim", campaign.pk)

    return form_page(request, "campaigns/join.html", submit, context)


@require_safe
@signed_in
def wait_for_seat(request: HttpRequest, id: int) -> HttpResponse:
    """The page asks again every few seconds: it has no seat yet, and so no socket."""
    user = user_of(request)
    if user.seats.filter(campaign=id).exists():
        address = reverse("campaign", args=[id])
        polls = "HX-Request" in request.headers
        return HttpResponse(headers={"HX-Redirect": address}) if polls else redirect(address)
    claim = user.claims.filter(member__campaign=id).select_related("member").first()
    context = {"claim": claim, "invite_code": request.session.get(f"invite:{id}")}
    return render(request, "campaigns/claim.html", context)
