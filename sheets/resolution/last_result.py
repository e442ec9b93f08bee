"""A character's last check or favour and what came of it, as it stays on their sheet's screen."""

from collections.abc import Iterable, Iterator
from functools import partial

from django.db.models import Exists, OuterRef, Subquery
from django.db.models.functions import Coalesce
from django.utils.translation import get_language

from campaigns.access import Viewer
from campaigns.log.events import Redone, Revealed, data_of
from campaigns.log.queries import load_chains
from campaigns.log.visibility import SeenEvent, addressed_to, see_entry, seen_data
from campaigns.models import Event
from sheets.clocks.events import ClockTicked
from sheets.core.events import Dismissed, Involved
from sheets.core.queries import descriptions_in
from sheets.resolution.events.checks import CheckRolled
from sheets.resolution.events.harm import DamageGiven, FalloutTraded, StressGiven
from sheets.resolution.events.items import BondStressed, FavourAsked
from sheets.resolution.events.opponents import NpcDamaged
from sheets.web.panels import PANELS, Context, PanelContext, by_player
from sheets.web.updates import Update, render_part

TEMPLATE = "resolution/last_result.html"

_ROLLS = (CheckRolled.kind, FavourAsked.kind)
_COSTS = (StressGiven, DamageGiven, FalloutTraded, BondStressed, ClockTicked, Dismissed)
# Far more than an evening has. Without a bound, a new character's sheet would search the whole log.
_EVENTS_SEARCHED = 5_000
_ROLLS_SEARCHED = 10


def shared_by(view: PanelContext) -> object:
    return view.character_id, by_player(view)


def _is_about(character_id: int | None, event: SeenEvent) -> bool:
    character = seen_data(event, Involved).character
    return character is not None and character.id == character_id


def _recent_rolls(viewer: Viewer, character_id: int | None) -> list[Event]:
    """Those that the viewer may see, since the latest session began."""
    campaign = viewer.campaign
    session_start = campaign.game_sessions.order_by("-first_seq").values("first_seq")[:1]
    revealed = Exists(campaign.events.filter(entry=OuterRef("entry"), kind=Revealed.kind))
    rolls = campaign.events.filter(
        kind__in=_ROLLS,
        seq__gt=campaign.last_seq - _EVENTS_SEARCHED,
        seq__gte=Coalesce(Subquery(session_start), 0),
        about__contains=f" character:{character_id} ",
        data__character__id=character_id,
    )
    visible = rolls if viewer.is_gm else rolls.filter(addressed_to(viewer) | revealed)
    return list(visible.order_by("-seq")[:_ROLLS_SEARCHED])


def _last_entry(viewer: Viewer, character_id: int | None) -> list[SeenEvent]:
    """Of the rolls that stand. A correction takes the place of the roll that it corrects."""
    rolls = _recent_rolls(viewer, character_id)
    places: dict[int, int] = {}
    for roll in reversed(rolls):
        original = data_of(roll, Redone).corrects or roll.seq
        places[roll.seq] = places.get(original, original)
    chains = load_chains(viewer.campaign, [roll.entry for roll in rolls])
    for roll in sorted(rolls, key=lambda each: places[each.seq], reverse=True):
        entry = see_entry(viewer, chains[roll.entry])
        if entry and entry[0].seq == roll.seq and not entry[0].undone:
            return entry
    return []


def _aftermath(steps: Iterable[SeenEvent], character_id: int | None) -> Iterator[SeenEvent]:
    """The damage that the roll dealt, and its cost. What a helper paid is left out."""
    costs = {kind.kind for kind in _COSTS}
    for step in (each for each in steps if not each.undone):
        if step.kind == NpcDamaged.kind or (step.kind in costs and _is_about(character_id, step)):
            yield step


def _data_of(roll: SeenEvent) -> CheckRolled | FavourAsked:
    is_check = roll.kind == CheckRolled.kind
    return seen_data(roll, CheckRolled) if is_check else seen_data(roll, FavourAsked)


def _context(view: PanelContext, entry: list[SeenEvent], open_cost: int | None) -> Context:
    roll, aftermath = entry[0], list(_aftermath(entry[1:], view.character_id))
    data = _data_of(roll)
    return {
        "roll": roll,
        "value": data.value if isinstance(data, CheckRolled) else max(data.dice, default=0),
        "open_cost": open_cost,
        "aftermath": aftermath,
        "is_traded": any(step.kind == FalloutTraded.kind for step in aftermath),
        "texts": descriptions_in(step.data for step in aftermath),
    }


def _cost_of(roll: SeenEvent) -> int | None:
    cost = _data_of(roll).cost
    return cost.id if cost else None


def last_result_context(view: PanelContext) -> Context:
    entry = _last_entry(view.viewer, view.character_id)
    if not entry:
        return {}
    cost = _cost_of(entry[0])
    is_open = cost and view.viewer.campaign.prompts.filter(pk=cost, removed=False).exists()
    return _context(view, entry, cost if is_open else None)


def changed_result(update: Update) -> Iterator[str]:
    """A new roll is drawn from its push, without a query. Only what follows one reads the log."""
    renderer, view = update.renderer, update.view
    numbers = {event.entry for event in update.news}
    entries = [renderer.see(view.viewer, update.batch.chains[number]) for number in numbers]
    own = [e for e in entries if e[0].kind in _ROLLS and _is_about(view.character_id, e[0])]
    if not own:
        return
    entry = max(own, key=lambda each: each[0].seq)
    roll = entry[0]
    if roll.seq != update.batch.last_seq or seen_data(roll, Redone).corrects:
        yield renderer.draw(PANELS["last_result"], view)
    else:
        draw = partial(render_part, TEMPLATE, view, _context(view, entry, _cost_of(roll)))
        yield renderer.once((TEMPLATE, roll.seq, roll.secret, get_language()), draw)
