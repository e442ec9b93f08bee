from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("sheets", "0009_shown_pages"),
    ]

    operations = [
        migrations.AddField(
            model_name="character",
            name="fate",
            field=models.CharField(
                blank=True,
                choices=[("dead", "Dead"), ("unconscious", "Unconscious"), ("other", "Other")],
                max_length=16,
            ),
        ),
        migrations.AddField(
            model_name="character",
            name="fate_words",
            field=models.TextField(blank=True),
        ),
        migrations.AddField(
            model_name="character",
            name="retired",
            field=models.BooleanField(default=False),
        ),
    ]
