"""Pages for things that went wrong."""

from collections.abc import Callable
from functools import partial, wraps
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from playlister.plans.layout import PlanError
from playlister.publishing.approve import Busy

View = Callable[..., HttpResponse]


def problem_page(request: HttpRequest, problem: str, status: int, **context: Any) -> HttpResponse:
    return render(request, "problem.html", {"problem": problem, **context}, status=status)


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    return problem_page(request, "stale_form", 403)


def explaining_on(page: str) -> Callable[[View], View]:
    return partial(explaining, page=page)


def explaining(view: View, page: str = "home") -> View:
    """What cannot be done is said on the page that the person came from."""

    @wraps(view)
    def wrapped(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        try:
            return view(request, **kwargs)
        except Busy as busy:
            return redirect("save", busy.save.pk)
        except PlanError as problem:
            messages.error(request, str(problem))
            return redirect("plan", kwargs["plan_id"]) if "plan_id" in kwargs else redirect(page)

    return wrapped
