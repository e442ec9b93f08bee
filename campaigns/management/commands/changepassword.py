import getpass
from typing import Any

from django.contrib.auth.management.commands import changepassword
from django.core.management import CommandParser

from campaigns.actions.accounts import revoke_all_tokens
from campaigns.models import User


class Command(changepassword.Command):
    help = (
        "Set a new password for an account, which logs it out in every browser and revokes its "
        "API tokens. As at log-in, the name's case does not matter."
    )

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        tokens = parser.add_mutually_exclusive_group()
        tokens.add_argument("--keep-tokens", action="store_true", help="Keep its API tokens.")
        tokens.add_argument("--revoke-tokens", action="store_true", help="The default.")

    def handle(self, *args: Any, **options: Any) -> str | None:
        typed = options["username"] or getpass.getuser()
        name = User.objects.stored_name(typed) or typed
        report = super().handle(*args, **options | {"username": name})
        user = User.objects.get(username=name)
        if not (count := user.tokens.count()):
            return report
        if options["keep_tokens"]:
            return f"{report}\nAPI tokens that still work: {count}. The account page revokes them."
        revoke_all_tokens(user)
        return f"{report}\nAPI tokens revoked: {count}."
