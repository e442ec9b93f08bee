import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0002_whole_campaigns"),
        ("sheets", "0004_discord_retries"),
    ]

    operations = [
        migrations.AddField(
            model_name="binding",
            name="by_chance",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="link",
            name="npc",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="sheets.npc",
            ),
        ),
        migrations.CreateModel(
            name="TypedLink",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("written", models.CharField(max_length=606)),
                (
                    "link",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="typed",
                        to="sheets.link",
                    ),
                ),
                (
                    "member",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaigns.member",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
    ]
