"""Which markers a viewer may know, worked out from the rows and without the product's filters."""

from tests.random_play.moves import MARKER

ON_THE_SHEET = ("item", "fallout", "wound", "companion")
SPOKEN = ("say", "edit_post", "choose_fate", "name_fate", "change_fate")


def markers_in(*values):
    return set(MARKER.findall(repr(values)))


def shown_to(member, state):
    """In a snapshot. The table screen is the member None."""
    shown = [state[table] for table in ON_THE_SHEET]
    for sheet in state["character"]:
        is_own = member and sheet["owner_id"] == member
        shown.append(sheet | {"gm_notes": ""} | ({} if is_own else {"private_notes": ""}))
    for thing in state["npc"] + state["clock"]:
        if not (thing["hidden"] or thing["put_away"]):
            shown += [thing["name"], thing.get("wound_description"), thing.get("fate_words")]
    chosen = {row["page_id"] for row in state["page_readers"] if row["member_id"] == member}
    seen = {None}
    for page in state["page"]:
        if page["everybody"] or page["id"] in chosen or (member and page["author_id"] == member):
            shown += [page["title"], page["text"]]
            seen.add(page["id"])
    for relation in state["relation"]:
        pages = {relation[f"{link}_id"] for link in ("from_page", "to_page", "board")}
        if not relation["hidden"] and pages <= seen:
            shown.append(relation["label"])
    for entry in state["libraryentry"]:
        if not entry["hidden"] and entry["kind"] != "opponent":
            shown += [entry["name"], entry["text"]]
    shown += [session["summary"] for session in state["gamesession"]]
    return markers_in(shown)


def told_to(member, event, request):
    """By the request that made this event, or revealed its entry."""
    if event.kind == "revealed":
        chain = event.campaign.events.filter(entry=event.entry).exclude(audience="gm")
        return markers_in([each.data for each in chain if each.kind in ("check", "free_roll")])
    is_named = member and (event.insider_id == member or f" member:{member} " in event.about)
    if is_named and request.name == "correct_check" and "helpers" in request.body:
        return markers_in(request.body, event.data.get("mastery"))
    is_spoken = request.name in SPOKEN and event.audience == "all"
    return markers_in(request.body) if is_named or is_spoken else set()
