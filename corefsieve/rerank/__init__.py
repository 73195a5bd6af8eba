"""Optional re-rankers: models that choose among the candidates which the constraints allow."""

from corefsieve.rerank.loading import load_reranker
from corefsieve.sieves.hooks import LinkHook, MentionHook, Opinion, Question, ReviewHook

__all__ = ["LinkHook", "MentionHook", "Opinion", "Question", "ReviewHook", "load_reranker"]
