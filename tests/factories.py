import factory
from django.contrib.auth.hashers import make_password

from campaigns.actions.founding import STARTING_TRAITS
from campaigns.models import Campaign, Member, Role, User
from rules.stress import Track
from sheets.models import Character, Npc

PASSWORD = "a long password"


class UserFactory(factory.django.DjangoModelFactory):
    class Meta:
        model = User

    class Params:
        guest = factory.Trait(password=factory.LazyFunction(lambda: make_password(None)))

    username = factory.Sequence("user{}".format)
    password = factory.django.Password(PASSWORD)


class CampaignFactory(factory.django.DjangoModelFactory):
    class Meta:
        model = Campaign
        skip_postgeneration_save = True

    name = factory.Sequence("Campaign {}".format)

    @factory.post_generation
    def starting_traits(campaign, create, extracted):
        for kind, names in STARTING_TRAITS.items():
            for name in names:
                campaign.traits.create(kind=kind, name=name)


class MemberFactory(factory.django.DjangoModelFactory):
    class Meta:
        model = Member

    class Params:
        gm = factory.Trait(role=Role.GM)

    campaign = factory.SubFactory(CampaignFactory)
    user = factory.SubFactory(UserFactory)
    name = factory.Sequence("Member {}".format)


class CharacterFactory(factory.django.DjangoModelFactory):
    """Takes `stress={"blood": 2}` and `knows=["Fight", "Crime"]`."""

    class Meta:
        model = Character
        skip_postgeneration_save = True

    owner = factory.SubFactory(MemberFactory)
    campaign = factory.SelfAttribute("owner.campaign")
    name = factory.Sequence("Character {}".format)

    @factory.post_generation
    def stress(character, create, marks):
        for track in Track:
            character.tracks.create(track=track, marks=(marks or {}).get(track, 0))

    @factory.post_generation
    def knows(character, create, names):
        character.traits.set(character.campaign.traits.filter(name__in=names or ()))


class NpcFactory(factory.django.DjangoModelFactory):
    class Meta:
        model = Npc

    campaign = factory.SubFactory(CampaignFactory)
    name = factory.Sequence("Opponent {}".format)
    max_toughness = 6
    hidden = False
