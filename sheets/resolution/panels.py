"""The roll builder, and what waits for somebody."""

from collections.abc import Container, Iterable, Iterator
from functools import partial
from typing import Any

from django.utils.html import format_html
from django.utils.translation import get_language

from campaigns.access import Viewer
from campaigns.log.events import (
    Undone,
)
from campaigns.log.visibility import SeenEvent, seen_data
from campaigns.models import Audience, Campaign
from rules.stress import Severity
from rules.toughness import CHARACTER_DIE_SIZES
from sheets.core.access import may_edit
from sheets.core.conflicts import dealt_with_by
from sheets.core.queries import Table, descriptions_in
from sheets.core.visibility import SeenCharacter, SeenPrompt, see_character
from sheets.models import Character, Fallout, Item, Prompt, PromptKind
from sheets.resolution.actions.costs import group_of
from sheets.resolution.effects import as_rule, carried_by, needs_no_tick
from sheets.resolution.events.checks import TOUGHNESS, CountedEffect, RollRequested
from sheets.resolution.events.items import (
    Refilled,
    SceneClosed,
)
from sheets.resolution.odds import odds_context
from sheets.resolution.planning import new_plan
from sheets.resolution.together import offers_for
from sheets.web.panels import (
    SCREENS,
    Context,
    PanelContext,
)
from sheets.web.updates import Update, ids_in, render_part

MOST_PROMPTS_SHOWN = 40


_MAY_NAME_A_WOUND = (PromptKind.ASK, PromptKind.ROLL_REQUEST)
_SESSION_STEPS = (Refilled.kind, SceneClosed.kind)


def effect_chips(
    sheet: SeenCharacter, carried: Iterable[CountedEffect], came_later: Container[str] = ()
) -> Context:
    """Those that a tick can change. One that comes with a skill or domain seldom needs it."""
    chips: dict[str, list[CountedEffect]] = {"chief_effects": [], "further_effects": []}
    for effect in carried:
        always_counts = effect.key not in came_later and needs_no_tick(effect, "", "")
        if as_rule(effect).may_be_ticked and not always_counts:
            comes_along = effect.skill in sheet.skills or effect.domain in sheet.domains
            chips["further_effects" if comes_along else "chief_effects"].append(effect)
    return chips


def teammates_of(view: PanelContext) -> list[Character]:
    others = (c for c in view.table.characters.values() if c.pk != view.character_id)
    return [c for c in others if not (c.absent or c.is_out)]


def builder_context(view: PanelContext) -> Context:
    character, items = view.character, list(view.character.items.all())
    holders = {None, *(item.pk for item in items)}
    carriers: list[Item | Fallout] = [
        *(row for row in character.fallout.all() if not row.resolved and row.bond_id in holders),
        *items,
    ]
    offers = offers_for(view.table, view.viewer)
    offering = [offer.helper for offer in offers if offer.character.id == character.pk]
    offered = {helper.id for helper in offering}
    sheet = see_character(view.viewer, character)
    return {
        "c": sheet,
        **effect_chips(sheet, carried_by(carriers)),
        "opponents": view.table.opponents_for(view.viewer),
        "offering": offering,
        "applied": {},
        "at_hand": [
            c for c in teammates_of(view) if may_edit(view.viewer, c) and c.pk not in offered
        ],
    }


def help_context(view: PanelContext) -> Context:
    character = view.character
    if not may_edit(view.viewer, character) or character.is_out:
        return {}
    offers = offers_for(view.table, view.viewer)
    helped = {offer.character.id for offer in offers if offer.helper.id == character.pk}
    teammates = [(c, c.pk in helped) for c in teammates_of(view)]
    return {
        "helper": character,
        "teammates": teammates,
        "helped": [c.name for c, is_helped in teammates if is_helped],
    }


def wounds_named_by(prompts: list[SeenPrompt]) -> dict[tuple[str, int], str]:
    return descriptions_in(p.origin.data for p in prompts if p.kind in _MAY_NAME_A_WOUND)


def place_of(prompt: SeenPrompt) -> tuple[int, int]:
    """The costs of one roll or one request stand together."""
    origin, is_cost = prompt.origin, prompt.kind == PromptKind.COST
    return group_of(origin.seq, seen_data(origin)) if is_cost else origin.seq, prompt.id


def is_played(target: str, campaign: Campaign) -> bool:
    """Damage is no longer at stake once toughness has been switched off."""
    return campaign.toughness or target != TOUGHNESS


def with_present_names(request: SeenEvent, table: Table) -> dict[str, Any]:
    asked = seen_data(request, RollRequested)
    return request.data | asked.present_names(table.traits if asked.traits else ())


def prompts_context(view: PanelContext) -> Context:
    prompts = view.table.prompts_for(view.viewer)
    shown = sorted(prompts, key=place_of)[:MOST_PROMPTS_SHOWN]
    return {"prompts": shown, "more": len(prompts) - len(shown), "texts": wounds_named_by(shown)}


def _prompt_shared_by(viewer: Viewer) -> object:
    """Besides the GMs, only one player gets a prompt."""
    return viewer.is_gm


def _render_prompt(view: PanelContext, prompt: SeenPrompt) -> str:
    context = {"prompt": prompt, "texts": wounds_named_by([prompt])}
    return render_part("resolution/prompt.html", view, context)


def changed_prompts(update: Update) -> Iterator[str]:
    """One at a time, so that a roll costs the same however many costs are open.

    A prompt comes and goes for whoever may see it, even by an event that they may not.
    """
    renderer, viewer, batch = update.renderer, update.view.viewer, update.batch
    ids = ids_in((subject for event in batch.events for subject in event.touched.split()), "prompt")
    if not ids:
        return
    touched = renderer.once(("prompts", id(batch)), lambda: renderer.table.load_prompts(ids))
    for prompt, seen in touched.seen_by(viewer):
        if seen is None:
            note = _who_was_first(update, prompt)
            yield format_html('<li id="prompt-{}" data-gone>{}</li>', prompt.pk, note)
        else:
            key = ("prompt", prompt.pk, _prompt_shared_by(viewer), get_language())
            yield renderer.once(key, partial(_render_prompt, update.view, seen))


def _who_was_first(update: Update, prompt: Prompt) -> str:
    """For somebody who had begun to answer a prompt that another has closed."""
    viewer, batch = update.view.viewer, update.batch
    event = next(e for e in reversed(batch.events) if prompt.subject in e.touched.split())
    visible = {seen.seq for seen in update.renderer.see(viewer, batch.chains[event.entry])}
    is_news = event.seq in visible and not viewer.is_member(event.actor_id)
    return dealt_with_by(viewer, event) if is_news else ""


def _unnamed(party: list[SeenCharacter]) -> Iterator[Context]:
    """Each with the older fallout that could grow worse in its place."""
    for c in party:
        for bond in (None, *c.items):
            standing = (bond.fallout or []) if bond else c.fallout
            older = [f for f in standing if f.description and f.severity != Severity.SEVERE]
            for fallout in (f for f in standing if not f.description):
                yield {"c": c, "bond": bond, "fallout": fallout, "older": older}


def reminders_context(view: PanelContext) -> Context:
    """What waits without a prompt, because the state itself shows it."""
    viewer, table = view.viewer, view.table
    own = [c for c in table.characters_for(viewer) if c.may_edit]
    in_play = [c for c in own if not c.out]
    wounds = [(c, w) for c in in_play for w in c.wounds if not w.description]
    context: Context = {"wounds": wounds if viewer.campaign.toughness else []}
    if not viewer.is_gm:
        return context
    return context | {
        "claims": table.claims,
        "latest_claims": {claim.member_id: claim for claim in table.claims},
        "fallout": list(_unnamed(in_play)),
        "traits": lambda: table.traits,
        "waivable": table.waivable_fallout,
        "tested": table.tested_fallout,
        "npcs": [npc for npc in table.npcs_for(viewer) if npc.wound_due],
        "party": own,
        "die_sizes": CHARACTER_DIE_SIZES,
    }


def after_an_undone_session_step(update: Update) -> Iterator[str]:
    """Only GMs see these steps and their undo, but a player sees their own uses and offers."""
    view, batch = update.view, update.batch
    if update.screen != "sheet" or view.viewer.is_gm:
        return
    undone = [batch.chains[event.entry][0] for event in batch.events if event.kind == Undone.kind]
    if not any(e.kind in _SESSION_STEPS and e.audience == Audience.GM for e in undone):
        return
    if view.character_id in view.table.characters and may_edit(view.viewer, view.character):
        for panel in SCREENS["sheet"]:
            if {"this", "offer"}.intersection(panel.follows):
                yield update.renderer.draw(panel, view)


def first_odds(view: PanelContext) -> Context:
    return odds_context(new_plan(view.viewer, view.character))
