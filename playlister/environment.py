"""Strict readers for the settings, whose errors say how to mend them."""

import os
import secrets
import stat
import tempfile
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured


def text(name: str, default: str = "") -> str:
    """An empty variable counts as unset, since Compose passes unset ones on as empty."""
    return os.environ.get(name, "").strip() or default


def number(name: str, default: float, low: float, high: float) -> float:
    with suppress(ValueError):
        if low <= (value := float(text(name, str(default)))) <= high:
            return value
    raise ImproperlyConfigured(f"{name} must be a number from {low:g} to {high:g}.")


def server_url(name: str, scheme: str) -> str:
    """The libraries' own errors would quote the address, and with it a password."""
    if not (url := text(name)):
        return ""
    with suppress(ValueError):  # a port that is no number
        if (parts := urlsplit(url)).scheme.startswith(scheme) and parts.port != 0:
            return url
    raise ImproperlyConfigured(
        f"{name} must look like {scheme}://user:password@host:port/database, with any "
        "punctuation in the password percent-encoded."
    )


def secret_key(data_dir: Path, *, shared_database: bool) -> str:
    if key := text("PLAYLISTER_SECRET_KEY"):
        if len(key) < 32:
            raise ImproperlyConfigured("PLAYLISTER_SECRET_KEY must have at least 32 characters.")
        return key
    if shared_database:
        raise ImproperlyConfigured(
            "With DATABASE_URL, set PLAYLISTER_SECRET_KEY to the same value for every process. "
            "Make one with: openssl rand -hex 32"
        )
    path = data_dir / "secret-key"
    if not path.exists():
        # Linking a finished file into place lets two first starts agree on one key.
        with tempfile.NamedTemporaryFile("w", dir=data_dir) as draft, suppress(FileExistsError):
            print(secrets.token_urlsafe(48), file=draft, flush=True)
            path.hardlink_to(draft.name)
    return path.read_text().strip()


def data_folder(default: Path) -> Path:
    folder = Path(text("PLAYLISTER_DATA_DIR", str(default))).expanduser().resolve()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as problem:
        raise ImproperlyConfigured(
            f"Cannot use {folder} as the data folder ({problem.strerror}). "
            "Set PLAYLISTER_DATA_DIR to another."
        ) from problem
    # An empty one was made for us. One that holds other things, or is like /tmp, may be shared.
    with suppress(OSError):
        if not any(folder.iterdir()) and not folder.stat().st_mode & stat.S_ISVTX:
            folder.chmod(0o700)
    return folder
