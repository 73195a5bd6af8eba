"""Optional re-rankers: models that choose among the candidates which the constraints allow."""

from corefsieve.sieves.hooks import Opinion, ReviewHook
from corefsieve.rerank.loading import load_reranker
from corefsieve.sieves.hooks import LinkHook, MentionHook, Question

__all__ = ["LinkHook", "MentionHook", "Opinion", "Question", "ReviewHook", "load_reranker"]
