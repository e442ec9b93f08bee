from sheets.discord import actions
from sheets.models import GameSession
from tests.discord import stand_in
from tests.scene import GM, MEMBER, OWNER, Example

ANNAS_ID = "180351110224678912"


def connect(party, channel=None, **choices):
    """The channel, without its test message."""
    channel = channel or stand_in().new_channel()
    party.gm.post(party.campaign + "discord/", url=channel.url, **choices)
    channel.messages.clear()
    channel.requests.clear()
    return channel


def set_up(scene):
    scene.channel = connect(scene)
    scene.row.game_sessions.filter(summary="").update(summary="We met.")


def examples(scene):
    discord, seat = scene.campaign + "discord/", f"members/{scene.anna.member.pk}/discord/"
    return {
        "get_discord": Example(GM, discord),
        "connect_discord": Example(GM, discord, {"url": stand_in().new_channel().url}),
        "edit_discord": Example(GM, discord, {"language": "de", "topics": {"chat": False}}),
        "resume_discord": Example(GM, discord + "resume/"),
        "disconnect_discord": Example(GM, discord),
        "get_discord_id": Example(OWNER, seat),
        "set_discord_id": Example(OWNER, seat, {"discord_id": ANNAS_ID}),
        "send_summary": Example(GM, scene.session + "discord/"),
    }


def plant(scene):
    scene.anna.patch(f"members/{scene.anna.member.pk}/discord/", discord_id=ANNAS_ID)
    return set(), {ANNAS_ID}


def tell(story):
    story.do(actions.connect_discord, story.id, url=stand_in().new_channel().url)
    sessions = GameSession.objects.filter(campaign=story.id)
    sessions.filter(summary="").update(summary="The towers fell silent.")
    story.do(actions.send_summary, sessions.first().pk)
    story.do(actions.disconnect_discord, story.id)


def pages():
    return {MEMBER: "campaign_dialog:discord-id"}


def not_exported():
    return {"DiscordConnection", "DiscordMessage", "DiscordMention"}
