"""The HTTP service. It needs the `server` extra."""

from corefsieve.integrations.service.app import create_app

__all__ = ["create_app"]
