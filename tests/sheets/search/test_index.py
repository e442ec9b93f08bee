"""The index fills itself, in steps, and survives what happens to a database."""

from django.db import connection

from sheets.search import indexing, trigrams, views
from sheets.search.models import SearchText
from tests.sheets.search.test_search import box, hits, said, say


def test_an_imported_campaign_is_searchable_and_a_deleted_one_leaves_nothing(party):
    say(party, "The lock keeper")
    copy = party.gm.succeed("POST", "campaigns/import/", party.gm.get(party.campaign + "export/"))
    party.campaign = f"campaigns/{copy['id']}/"
    assert said(party, "keeper") == ["The lock keeper"]
    party.gm.post(party.campaign + "delete/", name=copy["name"], at_once=True)
    assert not SearchText.objects.exists()


def test_the_box_shows_progress_while_a_long_log_is_read(party, monkeypatch):
    monkeypatch.setattr(indexing, "EVENTS_PER_STEP", 2)
    monkeypatch.setattr(views, "PATIENCE_SECONDS", 0)
    for number in range(6):
        say(party, f"Line {number}")
    answers = [box(party, "line").text for _try in range(8)]
    assert "<progress" in answers[0]
    assert ("<progress" in answers[-1], answers[-1].count("<mark>")) == (False, 6)


def test_new_sources_make_the_index_of_things_start_over(party, monkeypatch):
    before = hits(party, "hero")
    for module in ("indexing", "finding"):
        monkeypatch.setattr(f"sheets.search.{module}.SOURCES", indexing.SOURCES[-1:])
    assert hits(party, "hero") == before


def test_it_finds_the_same_without_the_databases_index_and_gets_that_back(party):
    assert trigrams.has_index()
    say(party, "The first keeper")
    said(party, "keeper")
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            # As when a migration remakes the table.
            for change in ("insert", "delete", "update"):
                cursor.execute(f"DROP TRIGGER search_trigrams_{change}")
        else:
            connection.check_constraints()
            cursor.execute("DROP EXTENSION pg_trgm CASCADE")
    say(party, "The second keeper")
    both = ["The second keeper", "The first keeper"]
    assert (trigrams.has_index(), said(party, "keeper")) == (False, both)
    connection.check_constraints()
    trigrams.set_up()
    assert (trigrams.has_index(), said(party, "keeper")) == (True, both)
