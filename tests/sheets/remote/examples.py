from tests.scene import MEMBER, PUBLIC


def pages():
    return {PUBLIC: "manifest", MEMBER: "campaign_dialog:this-device"}
