"""The product's settings, sealed off. With TEST_ON_POSTGRES, the suite runs on that server."""

import atexit
import os
import shutil
import tempfile

from tests.support.isolation import sealed

_folder = tempfile.mkdtemp(prefix="playlister-tests-")
atexit.register(shutil.rmtree, _folder, ignore_errors=True)
os.environ.update(sealed(_folder))
if os.environ.get("TEST_ON_POSTGRES"):
    os.environ.update(DATABASE_URL=os.environ["TEST_DATABASE_URL"], PLAYLISTER_SECRET_KEY="t" * 32)

from playlister.settings import *  # noqa: E402, F403
from playlister.settings import SQLITE  # noqa: E402

# A file, as in production: threads cannot share a database in memory without locking tables.
SQLITE["TEST"] = {"NAME": f"{_folder}/test.sqlite3"}
CELERY_BROKER_URL = "memory://"
TEXT_MODEL = ""
