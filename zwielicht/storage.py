from servestatic.storage import CompressedManifestStaticFilesStorage


class StaticStorage(CompressedManifestStaticFilesStorage):
    """Also hashes the names in the imports of ES modules, so that they can be cached for good."""

    support_js_module_import_aggregation = True
