from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("sheets", "0003_ready_npcs"),
    ]

    operations = [
        migrations.AddField(
            model_name="discordconnection",
            name="unconfirmed",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="discordmessage",
            name="refusal_code",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="discordmessage",
            name="refusals",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="discordmessage",
            name="retry_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddIndex(
            model_name="discordmessage",
            index=models.Index(
                condition=models.Q(("retry_at__isnull", False)),
                fields=["connection", "retry_at"],
                name="outdated_messages",
            ),
        ),
    ]
