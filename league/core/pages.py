"""Habits that views share."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from django.contrib import messages
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_http_methods

from league.core.refusal import RefusalError

#: For a page that shows a form and takes it back.
form_page = require_http_methods(["GET", "HEAD", "POST"])


def render_page(request: HttpRequest, template: str, context: Mapping[str, Any]) -> HttpResponse:
    """As Django's `render`, with status 422 where a form comes back with errors."""
    refused = any(isinstance(value, BaseForm) and value.errors for value in context.values())
    return render(request, template, context, status=422 if refused else 200)


def posted(request: HttpRequest, action: str | None = None) -> Any:
    """A form's data, or None if it was not sent. Among several, `action` is its `do` button."""
    sent = request.method == "POST" and action in (None, request.POST.get("do"))
    return request.POST if sent else None


@contextmanager
def refusal_on(form: BaseForm, field: str | None = None) -> Iterator[None]:
    """Show a refusal as the form's error, so that it comes back with all that was typed."""
    try:
        yield
    except RefusalError as refusal:
        for problem in refusal.problems:
            form.add_error(field, problem.message)


@contextmanager
def refusal_as_message(request: HttpRequest) -> Iterator[None]:
    """Show a refusal on the next page, for a button that has no form to come back."""
    try:
        yield
    except RefusalError as refusal:
        messages.error(request, str(refusal))


def posted_number(request: HttpRequest, name: str) -> int:
    """A row's id or a side's number that a button sent, or 0, which matches nothing."""
    return _number(request.POST.get(name, ""))


def posted_numbers(request: HttpRequest, name: str) -> set[int]:
    """Several of them, with spaces between."""
    return {_number(text) for text in request.POST.get(name, "").split()}


def asked_number(request: HttpRequest, name: str) -> int:
    """One such number, from the address."""
    return _number(request.GET.get(name, ""))


def _number(text: str) -> int:
    return int(text) if text.isascii() and text.isdigit() and len(text) < 10 else 0


def own_path(path: str) -> str:
    """A path that a visitor gave to go back to, or nothing if it might lead to another site."""
    is_path = path.startswith("/") and path.isprintable()
    return path if is_path and url_has_allowed_host_and_scheme(path, None) else ""
