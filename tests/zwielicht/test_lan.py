import os
from unittest import mock

import ifaddr
import pytest

from zwielicht.hosting import announcement, network


@pytest.fixture
def adapters(db, monkeypatch, settings):
    """Pretends that the computer has these adapters, as {name: address}."""
    settings.LAN_URL = ""

    def have(addresses):
        found = [
            ifaddr.Adapter(name, name, [ifaddr.IP(address, 24, name)])
            for name, address in {"lo": "127.0.0.1", **addresses}.items()
        ]
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)

    with mock.patch.dict(os.environ):
        yield have


def test_the_wifi_comes_before_containers_tunnels_and_unplugged_cables(adapters):
    adapters(
        {"eth0": "169.254.3.4", "docker0": "172.17.0.1", "virbr0": "192.168.122.1"}
        | {"wlan0": "10.0.0.7", "wlan1": ("fe80::1", 0, 3)}
    )
    assert network.lan_addresses("0.0.0.0") == [
        *("10.0.0.7", "192.168.122.1", "172.17.0.1", "169.254.3.4")
    ]


@pytest.mark.parametrize(
    "name",
    [
        "Microsoft Wi-Fi Direct Virtual Adapter #2",
        "ZeroTier Virtual Port",
        "ZeroTier One",
        "LogMeIn Hamachi Virtual Ethernet Adapter",
        "Famatech Radmin VPN Ethernet Adapter",
        "Wintun Userspace Tunnel",
        "feth2841",
    ],
)
@pytest.mark.parametrize("wifi", ["Intel(R) Wi-Fi 6 AX201 160MHz", "en0"])
def test_the_wifi_comes_before_virtual_adapters_of_windows_and_macos(adapters, name, wifi):
    adapters({name: "192.168.137.1", wifi: "10.0.0.7"})
    assert network.lan_addresses("0.0.0.0") == ["10.0.0.7", "192.168.137.1"]


def test_on_the_network_the_address_is_printed_with_a_qr_code_and_passed_on(
    adapters, settings, capsys
):
    adapters({"wlan0": "192.168.1.20", "docker0": "172.17.0.1"})
    announcement.announce("0.0.0.0", 8000)
    printed = capsys.readouterr().out
    assert "reach it at http://192.168.1.20:8000/" in printed
    assert "█" in printed
    assert "http://172.17.0.1:8000" in printed
    assert settings.LAN_URL == os.environ["ZWIELICHT_LAN_URL"] == "http://192.168.1.20:8000"


def test_a_named_host_is_the_address(adapters, settings):
    adapters({"wlan0": "192.168.1.20"})
    announcement.announce("fd00::7", 8000)
    assert settings.LAN_URL == "http://[fd00::7]:8000"


@pytest.mark.parametrize(
    ("host", "advice"), [("127.0.0.1", "Start with --lan"), ("0.0.0.0", "on no network")]
)
def test_without_a_network_there_is_advice_and_no_address(adapters, settings, capsys, host, advice):
    adapters({})
    announcement.announce(host, 8000)
    assert advice in capsys.readouterr().out
    assert settings.LAN_URL == ""


@pytest.mark.parametrize("chosen", ["http://10.0.0.7:80", ""])
def test_the_hosts_own_choice_beats_the_guess(adapters, settings, capsys, chosen):
    adapters({"eth0": "172.17.0.2"})
    settings.LAN_URL = os.environ["ZWIELICHT_LAN_URL"] = chosen
    announcement.announce("0.0.0.0", 8000)
    assert "172.17.0.2" not in capsys.readouterr().out
    assert os.environ["ZWIELICHT_LAN_URL"] == chosen


def test_beside_a_public_address_the_one_on_the_network_is_let_in(adapters, settings, capsys):
    adapters({"wlan0": "192.168.1.20"})
    settings.PUBLIC_URL, settings.HTTP_AT_HOME = "https://laptop.example.ts.net", True
    settings.ALLOWED_HOSTS = ["laptop.example.ts.net"]
    announcement.announce("0.0.0.0", 8000)
    assert "reach it at http://192.168.1.20:8000/" in capsys.readouterr().out
    assert settings.ALLOWED_HOSTS == ["laptop.example.ts.net", "192.168.1.20"]
