"""`playlister`, with each response saying how many database queries it took."""

from collections.abc import Callable

from django.db import connection
from django.http import HttpRequest, HttpResponse

from playlister import settings

View = Callable[[HttpRequest], HttpResponse]


def count_queries(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        queries = []
        with connection.execute_wrapper(lambda run, *args: queries.append(1) or run(*args)):
            response = get_response(request)
        response["X-Queries"] = len(queries)
        return response

    return middleware


if __name__ == "__main__":
    from playlister.cli.main import main

    settings.MIDDLEWARE.insert(0, "benchmarks.speed.counting.count_queries")
    main()
