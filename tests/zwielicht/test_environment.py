import pytest
from django.core.exceptions import ImproperlyConfigured

from zwielicht import environment


@pytest.mark.parametrize(
    ("given", "origin"),
    [
        (" HTTPS://Play.Example.org:443/ ", "https://play.example.org"),
        ("https://play.example.org:8443", "https://play.example.org:8443"),
        ("http://[::1]:8000", "http://[::1]:8000"),
        ("https://würfel.example", "https://xn--wrfel-kva.example"),
        ("", ""),
    ],
)
def test_an_address_is_written_as_a_browser_writes_its_origin(monkeypatch, given, origin):
    monkeypatch.setenv("ADDRESS", given)
    assert environment.origin("ADDRESS") == origin


@pytest.mark.parametrize(
    "given",
    [
        "play.example.org",
        "ftp://example.org",
        "https://example.org/zwielicht",
        "https://example.org?a",
        "https://example.org:port",
        "https://gm@example.org",
        "https://two words",
        "https://[::1",
    ],
)
def test_anything_but_a_bare_address_is_refused_by_name(monkeypatch, given):
    monkeypatch.setenv("ADDRESS", given)
    with pytest.raises(ImproperlyConfigured, match="ADDRESS must look like"):
        environment.origin("ADDRESS")


@pytest.mark.parametrize(
    "given",
    ["hunter2", "mysql://gm:hunter2@db/x", "postgres://gm:hunter2#@db/x", "postgres://:hunter2@db"],
)
def test_a_bad_database_url_is_refused_without_its_password(monkeypatch, tmp_path, given):
    monkeypatch.setenv("DATABASE_URL", given)
    with pytest.raises(ImproperlyConfigured, match="DATABASE_URL must look like") as refusal:
        environment.database(tmp_path)
    assert "hunter2" not in str(refusal.value)


def test_a_redis_url_needs_its_scheme(monkeypatch):
    monkeypatch.setenv("REDIS_URL", "localhost:6379")
    with pytest.raises(ImproperlyConfigured, match="REDIS_URL must look like"):
        environment.redis_url()


def test_trusted_proxies_are_addresses_or_networks(monkeypatch):
    monkeypatch.setenv("ZWIELICHT_TRUSTED_PROXIES", "10.0.0.5, 172.17.0.1/16")
    assert environment.trusted_proxies() == ["10.0.0.5/32", "172.17.0.0/16"]
    monkeypatch.setenv("ZWIELICHT_TRUSTED_PROXIES", "nginx")
    with pytest.raises(ImproperlyConfigured, match="must list addresses"):
        environment.trusted_proxies()


def test_a_data_folder_that_cannot_be_made_is_named(monkeypatch, tmp_path):
    (tmp_path / "file").touch()
    monkeypatch.setenv("ZWIELICHT_DATA_DIR", str(tmp_path / "file"))
    with pytest.raises(ImproperlyConfigured, match="Cannot write to the data folder"):
        environment.data_dir()


def test_an_empty_key_file_gets_a_key_that_then_stays(tmp_path):
    (tmp_path / "secret-key").touch()
    key = environment.secret_key(tmp_path)
    assert len(key) >= 50
    assert environment.secret_key(tmp_path) == key


@pytest.mark.parametrize("given", ["0", "2 GB", "-1", "1.5"])
def test_a_limit_of_storage_is_a_number_of_megabytes(monkeypatch, given):
    monkeypatch.setenv("ROOM", given)
    with pytest.raises(ImproperlyConfigured, match="ROOM must be a whole number of megabytes"):
        environment.megabytes("ROOM", 200)
