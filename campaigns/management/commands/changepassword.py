from typing import Any

from django.contrib.auth.management.commands import changepassword

from campaigns.models import User


class Command(changepassword.Command):
    help = "Set a new password for an account. As at log-in, the name's case does not matter."

    def handle(self, *args: Any, **options: Any) -> str | None:
        if name := options["username"]:
            options["username"] = User.normalize_username(name).lower()
        return super().handle(*args, **options)
