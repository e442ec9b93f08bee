"""A player or the table screen, who looks at everything and may find only what they may know."""

import io
import zipfile

import pytest

from tests.party import Person
from tests.random_play.knowledge import markers_in


class Reader:
    def __init__(self, scene, sockets, person):
        self.scene, self.sockets, self.person = scene, sockets, person
        self.member = person and person.member.pk
        self.known, self.found = set(), set()
        self._seq = 0

    def check(self, where, text):
        self.found |= markers_in(text)
        for marker in self.found - self.known:
            around = text[max(0, text.index(marker) - 400) :][:600]
            pytest.fail(f"Member {self.member} found {marker} in {where}:\n{around}")

    def catch_up(self):
        scene = self.scene
        if not self.person:
            scene.gm.post(scene.campaign + "table-screen/")
        last = scene.gm.post(scene.campaign + "chat/", text="Meanwhile")["seq"]
        scene.row.refresh_from_db()
        query = {} if self.person else {"table": scene.row.table_code}
        for screen in self._screens():
            socket = self.sockets.open(scene, self.person, screen=screen, after=self._seq, **query)
            self.check(screen, "".join(socket.until(f'data-seq="{last}"')))
            socket.close()
        socket = self.sockets.open(scene, self.person, format="json", after=self._seq, **query)
        self.check("JSON socket", "".join(socket.until(f'{{"seq":{last},')))
        socket.close()
        self._seq = last
        browser = (self.person or Person()).browser()
        for address in self._addresses():
            self.check(address, _text_of(browser.get(address)))

    def _screens(self):
        if not self.person:
            return ["table"]
        sheet = self.scene.row.characters.filter(removed=False).first()
        return ["party", "journal", *([f"sheet:{sheet.pk}"] if sheet else [])]

    def _addresses(self):
        row = self.scene.row
        if not self.person:
            return [f"/table/{row.table_code}/"]
        api = f"/api/v1/{self.scene.campaign}"
        lists = "characters npcs clocks pages pages/export library prompts offers advances missed"
        return [
            *(f"{api}{name}/" for name in lists.split()),
            f"{api}search/?q=Mark",
            f"{api}pages/suggestions/?q=Mark",
            *(f"/{self.scene.campaign}{part}" for part in ("", "home/part/", "copy/")),
            *(f"/pages/{page.pk}/copy/" for page in row.pages.all()),
            *(f"/pages/{page.pk}/" for page in row.pages.all()),
            *(f"/characters/{sheet.pk}/" for sheet in row.characters.all()),
            *(f"/sessions/{session.pk}/" for session in row.game_sessions.all()),
            *(f"/api/v1/sessions/{session.pk}/markdown/" for session in row.game_sessions.all()),
        ]


def _text_of(response):
    assert response.status_code < 500
    content = response.getvalue()
    if response["Content-Type"] == "application/zip":
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            return repr([(name, archive.read(name)) for name in archive.namelist()])
    return content.decode()
