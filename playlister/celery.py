"""The Celery app. Its one task runs a slice of a job; the job's row says what that is."""

from celery import Celery

app = Celery("playlister", include=["playlister.jobs.runner"])
app.config_from_object("django.conf:settings", namespace="CELERY")
