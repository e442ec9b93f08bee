"""Dice that depend only on the place in the log. Run as a module, this is `zwielicht` with them."""

import os
from random import Random

import django

from rules.dice import RandomDice
from zwielicht import cli


def use_known_dice(assign=setattr):
    from campaigns.actions.play import Play  # It needs Django set up.

    begin = Play.__init__

    def begin_with_known_dice(play, campaign):
        begin(play, campaign)
        play.dice = RandomDice(Random(campaign.last_seq))

    assign(Play, "__init__", begin_with_known_dice)


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "zwielicht.settings"
    django.setup()
    use_known_dice()
    cli.main()
