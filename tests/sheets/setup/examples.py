from unittest import mock

from campaigns.actions import devices
from tests.factories import MemberFactory
from tests.scene import GM, PUBLIC, USER, Example


def set_up(scene):
    # The only GM could not delete their account.
    MemberFactory(campaign=scene.outsider.member.campaign, gm=True)
    # The tests that walk every page try the invite's code wherever a route takes a code.
    same_code = mock.patch.object(devices, "secret_code", return_value=scene.row.invite_code)
    with same_code, mock.patch.object(devices, "DEVICE_LINK_MINUTES", 24 * 60):
        devices.make_device_link(scene.outsider.user)


def examples(scene):
    return {
        "get_backup": Example(GM, scene.campaign + "backup/"),
        "make_device_link": Example(USER, "account/device-link/"),
        "void_device_link": Example(USER, "account/device-link/"),
        "use_device_link": Example(PUBLIC, f"device-links/{scene.row.invite_code}/"),
    }


def pages():
    return {USER: "device_link", PUBLIC: "device"}
