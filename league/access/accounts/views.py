"""allauth's views, as pages of ours."""

import functools
import logging
from collections.abc import Callable
from typing import Any

from allauth.account import views as allauth
from django.conf import settings
from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from league.access.accounts.adapter import can_mail_links
from league.access.accounts.mail import MailError, rehearse
from league.access.guards import open_to_all
from league.access.organisers import tie_to_account

logger = logging.getLogger(__name__)


def page(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    @open_to_all
    @functools.wraps(view)
    def shown(request: HttpRequest, **arguments: Any) -> HttpResponse:
        before = request.user if request.user.is_authenticated else None
        response = view(request, **arguments)
        if request.method == "POST":
            # Whoever has just signed in or out. This write also ends a signed-out live page.
            for user in {before, request.user}:
                if isinstance(user, User):
                    tie_to_account(request, user)
        if context := getattr(response, "context_data", None):
            context["may_sign_up"] = settings.NERTZ_SIGN_UP
            if form := context.get("form"):
                response.status_code = 422 if form.errors else response.status_code
                for field in form.fields.values():
                    field.help_text = ""
                    field.widget.attrs.pop("placeholder", None)
        return response

    return shown


@page
def reset_password(request: HttpRequest) -> HttpResponse:
    if not can_mail_links():
        return render(request, "account/no_mail.html")
    try:
        response: HttpResponse = allauth.password_reset(request)
        email = request.POST.get("email", "").strip()
        accounts = User.objects.filter(email__iexact=email, is_active=True)
        if email and response.status_code == 302 and not accounts.exists():
            rehearse(email)
    except MailError as error:
        logger.error("An e-mail could not be sent: %s", error)
        return render(request, "account/mail_failed.html", status=503)
    return response


@open_to_all
@login_required
def account(request: HttpRequest) -> HttpResponse:
    return render(request, "account/account.html")
