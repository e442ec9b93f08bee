"""How many bytes a text or a picture takes up."""

from functools import reduce
from operator import add
from typing import Any

from django.db import models


class Bytes(models.Func):
    function = "octet_length"
    output_field = models.BigIntegerField()

    def as_sqlite(self, compiler: Any, connection: Any, **options: Any) -> Any:
        return self.as_sql(compiler, connection, template="length(CAST(%(expressions)s AS BLOB))")


def size_of(*texts: str) -> Any:
    """A column that the database keeps. With an index on it, a sum reads none of the texts."""
    total = reduce(add, map(Bytes, texts))
    return models.GeneratedField(
        expression=total, output_field=models.BigIntegerField(), db_persist=True
    )
