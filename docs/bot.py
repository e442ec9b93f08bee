"""A player who joins a campaign, makes a character and rolls whenever the GM asks.

python bot.py http://127.0.0.1:8000 INVITE_CODE
"""

import json
import sys
from urllib.request import Request, urlopen

from websockets.sync.client import connect


def main(server: str, invite_code: str) -> None:
    headers: dict[str, str] = {}

    def api(path: str, body: dict | None = None) -> dict:
        data = None if body is None else json.dumps(body).encode()
        request = Request(f"{server}/api/v1/{path}", data, headers)
        request.add_header("Content-Type", "application/json")
        with urlopen(request) as response:
            return dict(json.load(response))

    seat = api(f"invites/{invite_code}/", {"name": "Automaton"})
    headers["Authorization"] = f"Token {seat['token']}"
    campaign = f"campaigns/{seat['campaign']}/"
    after = api(campaign)["last_seq"]
    api(campaign + "characters/", {"name": "Clockwork Carl"})

    address = f"{server.replace('http', 'ws', 1)}/ws/{campaign}?format=json&after={after}"
    with connect(address, additional_headers=headers) as events:
        for event in map(json.loads, events):
            if event["kind"] == "roll_requested":
                for prompt in api(campaign + "prompts/")["results"]:
                    if prompt["kind"] == "roll_request":
                        roll = api(f"prompts/{prompt['id']}/roll/", {})
                        print(roll["dice"], roll["outcome"], flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
