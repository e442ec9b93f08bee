"""Logging in and out, and the account page."""

from django.contrib.auth import logout
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_POST, require_safe

from campaigns.actions.accounts import check_login
from campaigns.api.endpoints import user_of
from campaigns.models import Member, Role
from campaigns.web.forms import form_page, log_in_as
from campaigns.web.visits import signed_in


def log_in(request: HttpRequest) -> HttpResponse:
    def submit() -> HttpResponse:
        log_in_as(request, check_login(request, request.POST))
        wanted = request.GET.get("next", "")
        is_own = wanted.startswith("/") and url_has_allowed_host_and_scheme(wanted, None)
        return redirect(wanted if is_own else "front")

    return form_page(request, "entrance/login.html", submit)


@require_POST
def log_out(request: HttpRequest) -> HttpResponse:
    logout(request)
    return redirect("front")


@require_safe
@signed_in
def account(request: HttpRequest) -> HttpResponse:
    user = user_of(request)
    seats = list(user.seats.select_related("campaign"))
    other_gms = Member.objects.filter(role=Role.GM, user__isnull=False).exclude(user=user)
    context = {
        "seats": seats,
        "tokens": user.tokens.order_by("id"),
        "runs_alone": user.seats.filter(role=Role.GM)
        .exclude(campaign__in=other_gms.values("campaign"))
        .select_related("campaign"),
    }
    return render(request, "entrance/account.html", context)
