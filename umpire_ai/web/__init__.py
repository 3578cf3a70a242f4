"""The browser game, and the HTTP API under it. See docs/http-api.md."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from umpire_ai.web.app import create_app

__all__ = ["create_app"]


def __getattr__(name: str) -> Any:
    """The server is imported only when asked for. Its worker processes import this package too, and start sooner."""
    if name != "create_app":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from umpire_ai.web.app import create_app

    return create_app
