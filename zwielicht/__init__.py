"""The site: settings, URLs, the ASGI application and the command line."""
