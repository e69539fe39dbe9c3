from django.apps import AppConfig
from django.core import checks

from playlister.web.checks import check_settings


class WebConfig(AppConfig):
    name = "playlister.web"

    def ready(self) -> None:
        checks.register(check_settings)
