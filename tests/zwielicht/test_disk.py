import io
import os

from PIL import Image

from tests.zwielicht.table import Table


def test_purging_and_deleting_shrink_the_database_file(make_server):
    noise = io.BytesIO()
    Image.frombytes("L", (1500, 1500), os.urandom(1500 * 1500)).save(noise, "PNG")
    with make_server(ZWIELICHT_CAMPAIGN_MB="5") as server:
        table, (file,) = Table(server.url), server.data_dir.glob("*.sqlite3")
        campaign = f"campaigns/{table.id}/"
        for route, body in (
            ("deleted/purge/", {}),
            ("delete/", {"name": "Dämmerung", "at_once": True}),
        ):
            page = f"pages/{table.post(campaign + 'pages/', json={'title': 'Maps'})['id']}/"
            files = {"file": noise.getvalue()}
            answers = [table.call("POST", page + "pictures/", files=files) for _ in range(5)]
            assert "5 MB" in answers[-1].json()["detail"]
            table.call("DELETE", page).raise_for_status()
            full = file.stat().st_size
            table.call("POST", campaign + route, json=body).raise_for_status()
            assert file.stat().st_size < full - 2_000_000
