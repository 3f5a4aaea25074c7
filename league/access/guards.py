"""Access rules for routes. Every route has one, and a test walks them all."""

import functools
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_protect
from ninja.errors import HttpError
from ninja.security import HttpBearer

from league.access.browsers import known_browser
from league.access.models import Role
from league.access.queries import Access, bearer_token, live_link

T = TypeVar("T")
View = Callable[..., HttpResponseBase]
AnyView = TypeVar("AnyView", bound=Callable[..., Any])
#: Looks a thing up by its slug and says what the request may do to it; raises Http404.
Finder = Callable[[HttpRequest, str], tuple[T, Access | None]]


@dataclass(frozen=True)
class Rule:
    """The least role that a route needs over what `find` finds. No role means anyone."""

    role: Role | None
    find: Finder[Any] | None = None


def open_to_all(view: AnyView) -> AnyView:
    """Mark a view that shows nothing but what is the visitor's own, or anyone's."""
    view.access_rule = Rule(None)  # type: ignore[attr-defined]
    return view


def needs(role: Role, find: Finder[Any]) -> Callable[[View], View]:
    """Guard a view whose address has a `slug`. It is called as `view(request, thing, access)`."""

    def decorate(view: View) -> View:
        @functools.wraps(view)
        def guarded(request: HttpRequest, slug: str, **kwargs: Any) -> HttpResponseBase:
            thing, access = find(request, slug)
            if access is None or access.role < role:
                _check_still_there(find, request, slug, access)
                context = {"access": access, "needs_organiser": role == Role.ORGANISER}
                return render(request, "access/denied.html", context, status=403)
            return view(request, thing, access, **kwargs)

        guarded.access_rule = Rule(role, find)  # type: ignore[attr-defined]
        return guarded

    return decorate


def _check_still_there(
    find: Finder[Any], request: HttpRequest, slug: str, access: Access | None
) -> None:
    """Its links go with a club that is deleted, and then the answer is 404."""
    if access is None or access.public:
        find(request, slug)


@dataclass(frozen=True)
class Reached(Generic[T]):
    """What an API operation finds in `request.auth`."""

    thing: T
    access: Access


class ApiRequest(HttpRequest, Generic[T]):
    """The type of a request that `LinkToken` has let through."""

    auth: Reached[T]


@csrf_protect
def _csrf_check(request: HttpRequest) -> HttpResponse:
    return HttpResponse()


class LinkToken(HttpBearer):
    """The guard of an API operation whose address has an `id`.

    Our own pages call the API too, with their cookies and a CSRF token in place of a bearer token.
    """

    def __init__(self, role: Role, find: Finder[Any]) -> None:
        super().__init__()
        self.role, self.find = role, find
        self.access_rule = Rule(role, find)

    def __call__(self, request: HttpRequest) -> Reached[Any]:
        return self.authenticate(request, bearer_token(request))

    def authenticate(self, request: HttpRequest, token: str | None) -> Reached[Any]:
        if token is None:
            if known_browser(request) or request.user.is_authenticated:
                if _csrf_check(request).status_code == 403:
                    raise HttpError(403, "CSRF check failed.")
            elif request.method != "GET":
                raise HttpError(401, _("Send a link's token as “Authorization: Bearer TOKEN”."))
        assert request.resolver_match
        thing, access = self.find(request, request.resolver_match.kwargs["id"])
        if access and access.role >= self.role:
            return Reached(thing, access)
        _check_still_there(self.find, request, request.resolver_match.kwargs["id"], access)
        if access is None and not live_link(token or "").exists():
            raise HttpError(401, _("That needs a link that still works."))
        raise HttpError(403, _("That needs a link for the role of %s.") % self.role.label)
