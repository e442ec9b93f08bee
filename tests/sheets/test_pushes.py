from campaigns.live.reading import Order, Ticket, prepare
from sheets.web.painter import Painter


def first_message(party, *, missed):
    party.row.refresh_from_db()
    gm = party.gm.member
    ticket = Ticket(gm.user_id, gm.pk, gm.role, screen="dashboard")
    order = Order(ticket, party.row.last_seq - missed, is_first=True)
    (delivery,) = prepare(party.row.pk, [order], Painter)
    return delivery.messages[0]


def test_a_page_gets_its_panels_again_only_if_it_has_missed_something(party):
    seq = party.gm.post(party.campaign + "chat/", text="Hello")["seq"]
    assert first_message(party, missed=0) == f'<div data-seq="{seq}"></div>'
    assert 'id="prompts"' in first_message(party, missed=1)
