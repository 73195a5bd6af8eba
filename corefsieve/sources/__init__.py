"""Users' files and chats as prose, with the way back to them."""

from corefsieve.document.prose import Prose
from corefsieve.sources.messages import conversation

__all__ = ["Prose", "conversation"]
