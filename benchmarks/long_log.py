"""Campaign files with a log of any length: a stretch of real play, repeated."""

import json
from dataclasses import dataclass
from typing import Any

from benchmarks.browser import Browser
from benchmarks.table import CHECK, Table


async def _play_a_stretch(table: Table) -> None:
    """Ten events that leave every sheet as it was."""
    gm, costs = table.gm, []
    for player, faces in zip(table.players, ("9 2", "3 4", "6 1", "10 5", "8 8"), strict=True):
        check = await player.browser.act(
            f"characters/{player.character}/checks/", **CHECK | {"faces": faces}
        )
        costs.append(check["data"]["cost"])
    await gm.act(f"prompts/{costs[1]['id']}/settle/", track="mind", amount=1, faces=10)
    await gm.act(f"prompts/{costs[2]['id']}/dismiss/")
    await gm.act(f"characters/{table.players[1].character}/relief/", track="mind", amount=1)
    await gm.act(f"campaigns/{table.id}/chat/", text="The lamps go out along the canal.")
    await gm.act(f"campaigns/{table.id}/chat/", text="/r 2d6+1")


def _moved(value: Any, events: int, prompts: int) -> Any:
    """A copy that comes so many events and prompts later."""
    if isinstance(value, list):
        return [_moved(each, events, prompts) for each in value]
    if isinstance(value, str) and value.startswith("prompt:"):
        return f"prompt:{int(value.partition(':')[2]) + prompts}"
    if not isinstance(value, dict):
        return value
    steps = {"seq": events, "follows": events, "origin": events}
    if value.get("object") == "prompt" or "origin" in value:
        steps["id"] = prompts
    return {
        name: each + steps[name] if name in steps and each else _moved(each, events, prompts)
        for name, each in value.items()
    }


@dataclass(frozen=True)
class Story:
    export: dict[str, Any]
    opening: int

    def file(self, events: int) -> bytes:
        """With as many whole stretches as fit into that number of events."""
        log, prompts = self.export["events"][: self.opening], []
        stretch, its_prompts = self.export["events"][self.opening :], self.export["prompts"]
        for repeat in range((events - self.opening) // len(stretch)):
            shift = repeat * len(stretch), repeat * len(its_prompts)
            log += _moved(stretch, *shift)
            prompts += _moved(its_prompts, *shift)
        document = self.export | {"events": log, "prompts": prompts}
        return json.dumps(document, separators=(",", ":")).encode()


async def record_story(gm: Browser) -> Story:
    table = await Table.found(gm)
    opening = await table.last_seq()
    await _play_a_stretch(table)
    export = (await gm.get(f"/api/v1/campaigns/{table.id}/export/")).json
    await table.close()
    return Story(export, opening)
