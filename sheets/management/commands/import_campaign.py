from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from campaigns.errors import Refusal
from campaigns.models import User
from sheets.transfer.campaign.actions import import_campaign
from sheets.transfer.campaign.checking import read_file


class Command(BaseCommand):
    help = "Make a new campaign of an export of any size."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--gm", required=True, help="the user name of the account to be its GM")

    def handle(self, *, file: Path, gm: str, **_options: Any) -> None:
        try:
            user = User.objects.get_by_natural_key(gm)
            with file.open("rb") as source:
                document = read_file(source)
            campaign = import_campaign(user, document).campaign
        except User.DoesNotExist as error:
            raise CommandError(f"There is no account named {gm}. Sign up first.") from error
        except OSError as error:
            raise CommandError(f"Cannot read {file}: {error.strerror}.") from error
        except Refusal as error:
            raise CommandError(error.message) from error
        self.stdout.write(f"Imported {campaign.name} as campaign {campaign.pk}, with {gm} as GM.")
