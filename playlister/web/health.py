"""/healthz, for a container's health check or a monitor."""

from django.contrib.auth.decorators import login_not_required
from django.db import DatabaseError
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from playlister.jobs import health


@login_not_required
@never_cache
@require_safe
def healthz(request: HttpRequest) -> JsonResponse:
    """A missing worker is no 503: pages still open, and workers wait for this to answer."""
    try:
        parts = {part: health.is_running(part) for part in health.PARTS}
        picked_up = all(parts.values()) and not health.unclaimed_jobs()
    except DatabaseError:
        return JsonResponse({"database": False}, status=503)
    return JsonResponse({"database": True, **parts, "jobs_picked_up": picked_up})
