"""Secrets at rest, under a key derived from SECRET_KEY."""

import base64
from typing import Any

from cryptography.fernet import Fernet, InvalidToken
from django.db import models
from django.utils.crypto import salted_hmac


def derive(purpose: str) -> str:
    return base64.urlsafe_b64encode(salted_hmac(purpose, "", algorithm="sha256").digest()).decode()


class SecretField(models.TextField):
    """Encrypted text. Under another key it reads as empty, so the person is asked for it again."""

    def get_prep_value(self, value: object) -> str:
        return Fernet(derive("secrets")).encrypt(str(value).encode()).decode() if value else ""

    def from_db_value(self, value: str | None, *_: Any) -> str:
        try:
            return Fernet(derive("secrets")).decrypt(value or "").decode()
        except InvalidToken:
            return ""
