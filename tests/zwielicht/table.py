"""A GM with a campaign on a real server, who plays through the API."""

import json
import ssl

import httpx
from websockets.sync.client import connect

PASSWORD = "a long password"
_NO_TLS = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)


def call(method, url, *, verify=_NO_TLS, **options):
    """One request. Loading no certificates makes it much quicker."""
    return httpx.request(method, url, verify=verify, trust_env=False, timeout=60, **options)


def sign_up(url, username, *, code="", **options):
    body = {"username": username, "password": PASSWORD, "signup_code": code}
    return call("POST", f"{url}/api/v1/accounts/", json=body, **options)


class Table:
    def __init__(self, url, *, username="gm", code="", sample=False, verify=_NO_TLS):
        self.url, self._verify = url, verify
        token = sign_up(url, username, code=code, verify=verify).raise_for_status().json()["token"]
        self.headers = {"Authorization": f"Token {token}"}
        campaign = self.post("campaigns/", json={"name": "Dämmerung", "sample": sample})
        self.id, self.invite_code = campaign["id"], campaign["invite_code"]

    def call(self, method, path, **options):
        url = f"{self.url}/api/v1/{path}"
        return call(method, url, headers=self.headers, verify=self._verify, **options)

    def get(self, path):
        return self.call("GET", path).raise_for_status().json()

    def post(self, path, **options):
        return self.call("POST", path, **options).raise_for_status().json()

    def say(self, text):
        return self.post(f"campaigns/{self.id}/chat/", json={"text": text})["seq"]

    def events(self):
        events = []
        while True:
            page = self.get(
                f"campaigns/{self.id}/events/?after={events[-1]['seq'] if events else 0}"
            )
            events += page["results"]
            if not page["next"]:
                return events

    def said(self):
        return [event["data"]["text"] for event in self.events() if event["kind"] == "chat"]

    def socket(self, **options):
        url = f"ws{self.url.removeprefix('http')}/ws/campaigns/{self.id}/?format=json"
        return connect(url, additional_headers=self.headers, proxy=None, open_timeout=60, **options)


def next_event(socket, kind):
    while (event := json.loads(socket.recv(timeout=60)))["kind"] != kind:
        pass
    return event
