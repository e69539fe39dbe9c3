import pytest
from django.core.exceptions import ImproperlyConfigured

from playlister.environment import data_folder, server_url


@pytest.mark.parametrize(
    ("mode", "holds", "afterwards"),
    [(0o755, [], 0o700), (0o755, ["other.txt"], 0o755), (0o1777, [], 0o1777)],
)
def test_a_data_folder_that_exists_is_closed_unless_it_may_be_shared(
    tmp_path, monkeypatch, mode, holds, afterwards
):
    monkeypatch.delenv("PLAYLISTER_DATA_DIR")
    for name in holds:
        (tmp_path / name).touch()
    tmp_path.chmod(mode)
    assert data_folder(tmp_path).stat().st_mode & 0o7777 == afterwards


@pytest.mark.parametrize("url", ["", "postgres://me:pw@db/x", "postgresql://db:5432/x"])
def test_a_servers_address_is_passed_on(monkeypatch, url):
    monkeypatch.setenv("SOME_URL", url)
    assert server_url("SOME_URL", "postgres") == url


@pytest.mark.parametrize("url", ["hunter2", "mysql://me:hunter2@db/x", "postgres://me:hunter2/@db"])
def test_a_malformed_address_is_refused_without_its_password(monkeypatch, url):
    monkeypatch.setenv("SOME_URL", url)
    with pytest.raises(ImproperlyConfigured, match="SOME_URL must look like") as refusal:
        server_url("SOME_URL", "postgres")
    assert "hunter2" not in str(refusal.value)
    assert refusal.value.__context__ is None
