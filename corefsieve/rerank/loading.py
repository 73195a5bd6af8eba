"""A re-ranker from its name, its folder or an entry point."""

from importlib.metadata import entry_points
from pathlib import Path

from corefsieve.errors import SettingError, unknown
from corefsieve.rerank.pretrained import MaskedLanguageModel, QuestionAnswering
from corefsieve.rerank.storage import KINDS, read_model
from corefsieve.rerank.tuned.model import TunedReranker
from corefsieve.sieves.advice import Reranker
from corefsieve.sieves.hooks import MentionHook, ReviewHook

SHIPPED = Path(__file__).with_name("weights")
_PRETRAINED = {"masked-lm": MaskedLanguageModel, "question": QuestionAnswering}
_DECODINGS = ("best-first", "closest-first")


def load_reranker(source: str | Path | Reranker) -> Reranker:
    """Return the re-ranker that `NAME`, `NAME:OPTION`, `FOLDER` or `FOLDER:OPTION` describes.

    The option is a decoding for a mention-pair model, and else a model's hub name or folder.
    """
    if not isinstance(source, str | Path):
        if not callable(source) and not isinstance(source, MentionHook | ReviewHook):
            raise SettingError(f"a re-ranker is a name, a folder or a callable, not {source!r}")
        return source
    name, _, option = str(source).partition(":")
    if Path(source).is_dir() and str(source).lower() not in KINDS:
        name, option = str(source), ""
    known = name.strip().lower()
    if known in _PRETRAINED:
        return _PRETRAINED[known](option or None)
    if known in KINDS or Path(name).is_dir():
        return _trained(SHIPPED / known if known in KINDS else Path(name), option)
    plugins = entry_points(group="corefsieve.rerankers")
    if name not in plugins.names:
        raise unknown("re-ranker or folder", name, (*KINDS, *_PRETRAINED, *plugins.names))
    loaded = plugins[name].load()
    return load_reranker(loaded() if isinstance(loaded, type) else loaded)


def shipped_model(kind: str) -> TunedReranker:
    """Return `neural` or `neural-large`."""
    model = read_model(SHIPPED / kind)
    assert isinstance(model, TunedReranker)
    return model


def _trained(folder: Path, option: str) -> Reranker:
    model = read_model(folder)
    if isinstance(model, TunedReranker):
        model.encoder = option or model.encoder
    elif option and model.kind == "mention-pair":
        if option not in _DECODINGS:
            raise unknown("decoding", option, _DECODINGS)
        model.closest_first = option == "closest-first"
    elif option and model.encoder:
        model.encoder.name = option
    elif option:
        raise SettingError(f"a {model.kind} re-ranker takes no option, such as '{option}'")
    return model
