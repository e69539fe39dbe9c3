"""The owner link: whoever can read the server's console owns this Playlister."""

from django.conf import settings
from django.db import transaction
from django.utils.crypto import constant_time_compare

from accounts.crypto import derive
from accounts.models import User

OWNER_PATH = "owner/"


def _token() -> str:
    return derive("owner link").rstrip("=")


def owner_link() -> str:
    return f"{settings.PUBLIC_URL}/{OWNER_PATH}?token={_token()}"


@transaction.atomic
def hand_over(owner: User, successor: User) -> None:
    owner.delete()
    User.objects.filter(pk=successor.pk).update(username=User.OWNER)


def owner_for(token: str) -> User | None:
    if not constant_time_compare(token, _token()):
        return None
    return User.objects.get_or_create(username=User.OWNER)[0]
