from typing import Any

from django.core.paginator import Page, Paginator
from django.http import HttpRequest

SONGS_A_PAGE = 150


def page_of(request: HttpRequest, items: Any, size: int = SONGS_A_PAGE) -> "Page[Any]":
    return Paginator(items, size).get_page(request.GET.get("page"))
