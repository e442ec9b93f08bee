from tests.sheets.growth.examples import entry
from tests.sheets.transfer.calls import assert_round_trip


def test_what_a_save_replaces_can_be_restored(party):
    guard = entry(party, "opponent", "Guard", toughness=9, text="Takes bribes.")
    _id, npc = party.npc("Guard 2", toughness=3)
    for _again in range(2):
        party.gm.post(npc + "to-library/")
    assert party.gm.get(f"library/{guard}/")["toughness"] == 3
    earlier = party.row.library.get(removed=True)
    assert_round_trip(party.row)
    party.gm.post(f"library/{earlier.pk}/restore/")
    restored = party.gm.get(f"library/{earlier.pk}/")
    assert (restored["toughness"], restored["text"]) == (9, "Takes bribes.")
