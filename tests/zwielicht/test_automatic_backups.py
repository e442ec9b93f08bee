"""When the server backs up by itself, what it keeps, and what the GM is told."""

import shutil
from datetime import UTC, datetime, timedelta
from itertools import pairwise
from pathlib import Path
from types import SimpleNamespace
from unittest import mock

import pytest
from django.utils import timezone

from campaigns.backup_record import Backup
from tests.factories import PASSWORD
from tests.party import Party
from zwielicht.hosting import automatic, backups


@pytest.fixture
def folder(settings, tmp_path):
    (tmp_path / "disk").mkdir()
    settings.DATA_DIR, settings.BACKUP_DIR = tmp_path, tmp_path / "disk" / "zwielicht"
    return settings.BACKUP_DIR


@pytest.fixture
def party(transactional_db, folder):
    return Party()


def say(party):
    party.gm.post(party.campaign + "chat/", text="Hello")


def status(party):
    return party.gm.get(party.campaign + "backup/")


def screen(person, path):
    return person.browser().get(f"/{path}", follow=True).text


def test_one_is_made_at_the_start_after_a_session_and_each_hour_if_needed(party, folder):
    schedule = automatic.Schedule()

    def made(*, hours):
        with mock.patch.object(automatic, "time", SimpleNamespace(time=lambda: hours * 3600)):
            schedule.look()
        return len(list(folder.iterdir()))

    assert "There is no backup yet" in screen(party.gm, party.campaign + "settings/")
    assert made(hours=10) == 1
    assert "Last backup:" in screen(party.gm, party.campaign + "settings/")
    session = party.gm.post(party.campaign + "sessions/")["id"]
    assert made(hours=10.1) == 1
    party.gm.post(f"sessions/{session}/end/")
    assert made(hours=10.2) == 2
    assert made(hours=40) == 2
    say(party)
    assert (made(hours=40.5), made(hours=41)) == (2, 3)
    schedule = automatic.Schedule()
    assert made(hours=42) == 3


def test_changes_outside_the_log_count_but_reading_does_not(party, folder):
    password = {"username": "anna", "password": "another one", "current_password": PASSWORD}
    automatic.back_up_if_changed()
    for change, is_new in (
        (lambda: party.gm.get(party.campaign + "search/?q=Hero"), False),
        (lambda: party.anna.post("account/password/", **password), True),
        (lambda: party.anna.post("tokens/", name="Bot"), True),
        (lambda: party.gm.post(party.campaign + "delete/", name=party.row.name), True),
        (lambda: [file.unlink() for file in folder.iterdir()], True),
    ):
        change()
        before = set(folder.iterdir())
        assert automatic.back_up_if_changed()
        assert len(set(folder.iterdir()) - before) == is_new


def test_a_year_of_hourly_backups_thins_to_three_months():
    series, now = [], datetime(2026, 1, 1, tzinfo=UTC)
    for hour in range(365 * 24):
        now += timedelta(hours=1)
        series.append(Backup(str(hour), now))
        series = sorted(automatic.worth_keeping(series, now), key=lambda each: each.at)
        assert len(series) <= 27
        assert hour < 110 * 24 or timedelta(days=91) <= now - series[0].at <= timedelta(days=98)
    assert max(late.at - early.at for early, late in pairwise(series)) == timedelta(weeks=1)
    assert sum(now - each.at < timedelta(days=7) for each in series) >= 11
    assert automatic.worth_keeping(series, now + timedelta(days=999)) == set(series[-5:])


def test_thinning_deletes_only_its_own_files(party, settings, tmp_path):
    folder = settings.BACKUP_DIR = tmp_path / "backups"
    automatic.back_up_if_changed()
    (first,) = folder.iterdir()
    oldest = first.read_bytes()
    others = {
        backups.keep("before-upgrade"),
        backups.keep("before-restore"),
        Path(shutil.copy(first, folder / f"automatic-2001-01-01-000000{first.suffix}")),
    }
    backups.back_up(by_hand := folder / "mine")
    for day in range(6):
        say(party)
        later = timezone.now() + timedelta(days=200 + day)
        with mock.patch.object(automatic, "timezone", SimpleNamespace(now=lambda at=later: at)):
            assert automatic.back_up_if_changed()
    left = set(folder.iterdir())
    assert others | {by_hand} <= left and len(left) == 4 + 6
    assert oldest not in [file.read_bytes() for file in left - others - {by_hand}]


def test_an_unplugged_disk_is_shown_to_the_gm_until_it_is_back(party, folder, tmp_path, caplog):
    automatic.back_up_if_changed()
    made_at = status(party)["made_at"]
    folder.rename(tmp_path / "away")
    say(party)
    assert not automatic.back_up_if_changed() and not automatic.back_up_if_changed()
    assert not folder.exists()
    assert caplog.text.count("No automatic backup could be made") == 1
    assert status(party) == {"made_at": made_at, "problem": "missing"}
    for path in (party.campaign, party.campaign + "settings/"):
        assert "Is a disk unplugged?" in screen(party.gm, path)
    assert "Is a disk unplugged?" not in screen(party.anna, party.campaign)
    (tmp_path / "away").rename(folder)
    assert automatic.back_up_if_changed()
    assert (status(party)["problem"], len(list(folder.iterdir()))) == (None, 2)


def test_backups_leave_room_for_play_on_a_shared_disk(party, folder, monkeypatch):
    room = SimpleNamespace(free=backups.size() + 1_000_000)
    monkeypatch.setattr("shutil.disk_usage", lambda _folder: room)
    assert not automatic.back_up_if_changed()
    assert "its disk is full" in screen(party.gm, party.campaign)
    assert list(folder.iterdir()) == []
