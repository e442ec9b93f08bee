"""Earlier releases did not note when a page was shown. It stays until the next scene."""

from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.migrations.state import StateApps


def keep_showing(apps: StateApps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    pages = apps.get_model("sheets", "Page").objects.using(schema_editor.connection.alias)
    for pk, last_seq in pages.filter(on_table=True).values_list("pk", "campaign__last_seq"):
        pages.filter(pk=pk).update(shown_in=last_seq)


class Migration(migrations.Migration):
    dependencies = [("sheets", "0008_scenes")]

    operations = [migrations.RunPython(keep_showing, migrations.RunPython.noop)]
