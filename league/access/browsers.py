"""The cookie that tells one browser from another."""

import hashlib

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase
from django.utils.crypto import salted_hmac

from league.ids import new_token

COOKIE = "nertz_browser"
#: Where a sign-in's session keeps its browser's id.
IN_SESSION = "browser"
# The longest that browsers keep a cookie. Each link opened and each game started renews it.
_KEPT_SECONDS = 400 * 24 * 3600


def known_browser(request: HttpRequest) -> str | None:
    """The browser's id, if it has one."""
    cookie = request.COOKIES.get(COOKIE)
    return hashlib.sha256(cookie.encode(errors="replace")).hexdigest() if cookie else None


def phone_tag(browser: str) -> str:
    """A short name for a browser, which people can read out and compare."""
    return browser[:4].upper()


def mark_browser(request: HttpRequest, response: HttpResponseBase, seed: str | None = None) -> str:
    """The browser's id, which the response gives it or renews.

    One `seed` always gives the same new id, so a phone that lost the answer can ask again.
    """
    cookie = request.COOKIES.get(COOKIE, "")
    if not (cookie.isascii() and cookie.isprintable() and 20 <= len(cookie) <= 64):
        cookie = salted_hmac(COOKIE, seed, algorithm="sha256").hexdigest() if seed else new_token()
        request.COOKIES[COOKIE] = cookie
    response.set_cookie(
        COOKIE,
        cookie,
        _KEPT_SECONDS,
        httponly=True,
        samesite="Lax",
        secure=settings.SESSION_COOKIE_SECURE,
    )
    note_sign_in(request)
    return hashlib.sha256(cookie.encode()).hexdigest()


def note_sign_in(request: HttpRequest) -> None:
    """Keep which browser an account is signed in on, since removing that one would not stop it."""
    browser = known_browser(request)
    if request.user.is_authenticated and request.session.get(IN_SESSION) != browser:
        request.session[IN_SESSION] = browser
