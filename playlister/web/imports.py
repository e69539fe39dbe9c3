"""Importing export files."""

from typing import BinaryIO, cast

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from playlister.library import uploads
from playlister.library.models import Origin
from playlister.sources.exports import MAX_UPLOAD_BYTES, ExportError
from playlister.web.access import own_library, own_upload
from playlister.workflows.sync import sync_anew


def upload(request: HttpRequest) -> HttpResponse:
    library, error = own_library(request), ""
    if request.method == "POST":
        files = [(f.name or "", cast(BinaryIO, f.file)) for f in request.FILES.getlist("files")]
        try:
            if files:
                imported = uploads.import_files(library, files)
                sync_anew(library)
                return redirect("imported", imported.pk)
            error = "Choose a file first."
        except ExportError as problem:
            error = f"{problem} Nothing was imported."
    context = {
        "error": error,
        "limit": MAX_UPLOAD_BYTES,
        "has_songs": library.playlists.exists(),
        "has_imports": library.playlists.filter(origin=Origin.FILE).exists(),
    }
    return render(request, "import.html", context, status=400 if error else 200)


@require_safe
def result(request: HttpRequest, upload_id: int) -> HttpResponse:
    return render(request, "imported.html", {"upload": own_upload(request, upload_id)})


@require_POST
def as_playlist(request: HttpRequest, upload_id: int) -> HttpResponse:
    uploads.take_as_playlist(upload := own_upload(request, upload_id))
    sync_anew(upload.library)
    return redirect("imported", upload_id)


@require_POST
def forget(request: HttpRequest) -> HttpResponse:
    uploads.forget(library := own_library(request))
    sync_anew(library)
    messages.success(request, "The likes and playlists from your files are forgotten.")
    return redirect("import")
