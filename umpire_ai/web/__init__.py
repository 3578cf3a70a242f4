"""The browser game, and the HTTP API under it. See docs/http-api.md."""

from umpire_ai.web.app import create_app

__all__ = ["create_app"]
