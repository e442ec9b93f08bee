"""The REST API, which the pages also post to."""
