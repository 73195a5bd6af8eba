"""Re-rankers that put a pronoun's choice to a pretrained transformer, with no training."""

from collections.abc import Sequence
from functools import lru_cache, partial
from importlib.util import find_spec
from typing import Any

from corefsieve.document.mention import Mention
from corefsieve.document.offsets import Range
from corefsieve.errors import missing_extra
from corefsieve.rerank.hub import REVISIONS, fetch, load_or_repair, loading
from corefsieve.sieves.confidence import POINTS
from corefsieve.sieves.hooks import Question
from corefsieve.syntax.models import is_offline

_FILES = ("config.json", "tokenizer_config.json", "tokenizer.json", "model.safetensors")
_MOST_RIVALS = 4
_MOST_CHARACTERS = 600  # on each side of the pronoun
_FAR_BEHIND = 400  # points


class _Pretrained:
    """Re-orders the rules' leading entities. Whether to link at all stays with the rules."""

    name: str
    default: str
    loader: str
    rule_share: float
    sieves = ("lappin-leass-pass",)

    def __init__(self, model: str | None = None) -> None:
        if not (find_spec("transformers") and find_spec("torch")):
            raise missing_extra(f"the re-ranker '{self.name}'", "transformers")
        self.model = model or self.default

    def download(self) -> None:
        load_or_repair(partial(_load, self.loader), self.model, _FILES)

    def __call__(self, question: Question) -> list[float] | None:
        options = question.candidates
        rivals = {
            place: _spokesman(option.mention, question)
            for place, option in enumerate(options[:_MOST_RIVALS])
            if option.mention and options[0].score - option.score < _FAR_BEHIND
        }
        if len(rivals) < 2 or options[0].mention is None:
            return None
        import torch

        start, end = question.passage(before=4)
        pronoun = question.range(question.anaphor)
        passage = max(start, pronoun[0] - _MOST_CHARACTERS), min(end, pronoun[1] + _MOST_CHARACTERS)
        with torch.inference_mode():
            odds = self.judge(question, passage, list(rivals.values()))
        scores = {
            place: odd + self.rule_share * options[place].score / POINTS
            for place, odd in zip(rivals, odds, strict=True)
        }
        return [scores.get(place, min(scores.values()) - 5) for place in range(len(options))]

    def judge(self, question: Question, passage: Range, rivals: Sequence[Mention]) -> list[float]:
        """Return a log probability for each rival."""
        raise NotImplementedError


class MaskedLanguageModel(_Pretrained):
    """Scores how likely each candidate's words are in the pronoun's place."""

    name = "masked-lm"
    default = "FacebookAI/roberta-base"
    loader = "AutoModelForMaskedLM"
    rule_share = 0.3

    def judge(self, question: Question, passage: Range, rivals: Sequence[Mention]) -> list[float]:
        tokenizer, model = _load(self.loader, self.model)
        text, (start, end) = question.document.text, question.range(question.anaphor)
        before, after = text[passage[0] : start], text[end : passage[1]]
        ending = "'s" if question.anaphor.form == "possessive" else ""
        texts, masked = [], []
        for rival in rivals:
            article = "" if rival.definiteness == "proper" or rival.kind == "pronoun" else "the "
            article = article.capitalize() if text[start].isupper() else article
            noun = text[rival.head.start : rival.head.end]
            texts.append(before + article + noun + ending + after)
            masked.append((len(before + article), len(before + article + noun)))
        batch = tokenizer(
            texts, padding=True, truncation=True, return_offsets_mapping=True, return_tensors="pt"
        )
        offsets, words = batch.pop("offset_mapping"), batch["input_ids"].clone()
        edges = offsets.new_tensor(masked)
        hidden = (offsets[..., 1] > edges[:, :1]) & (offsets[..., 0] < edges[:, 1:])
        batch["input_ids"][hidden] = tokenizer.mask_token_id
        odds = model(**batch).logits[hidden].log_softmax(-1).gather(1, words[hidden][:, None])
        parts = odds[:, 0].split(hidden.sum(1).tolist())
        return [float(part.mean()) if len(part) else -20.0 for part in parts]


class QuestionAnswering(_Pretrained):
    """Asks the pronoun's clause as a question, and scores each candidate as the answer."""

    name = "question"
    default = "distilbert/distilbert-base-cased-distilled-squad"
    loader = "AutoModelForQuestionAnswering"
    rule_share = 1.0

    def judge(self, question: Question, passage: Range, rivals: Sequence[Mention]) -> list[float]:
        tokenizer, model = _load(self.loader, self.model)
        batch = tokenizer(
            _as_question(question), question.document.text[slice(*passage)],
            truncation="only_second", return_offsets_mapping=True, return_tensors="pt",
        )  # fmt: skip
        offsets = batch.pop("offset_mapping")[0] + passage[0]
        in_text = offsets.new_tensor([part == 1 for part in batch.sequence_ids()]).bool()
        ends = model(**batch).end_logits[0].masked_fill(~in_text, -1e4).log_softmax(-1)
        scores = []
        for rival in rivals:
            inside = in_text & (offsets[:, 1] > rival.head.start) & (offsets[:, 0] < rival.head.end)
            scores.append(float(ends[inside].max()) if inside.any() else -10.0)
        return scores


def _as_question(question: Question) -> str:
    """Turn "because she was late" into "Who was late?"."""
    pronoun, document = question.anaphor, question.document
    verb = pronoun.governor or pronoun.head
    word = "What" if pronoun.family == "it" else "Who"
    word = "Whose" if pronoun.form == "possessive" else word
    if pronoun.role in ("subject", "possessor"):
        parts = [word, *(t.text for t in document.tokens[pronoun.end : verb.last + 1][:20])]
    else:
        parts = [*(t.text for t in document.tokens[verb.first : pronoun.start][-20:]), word.lower()]
    return " ".join(parts).rstrip(" .!,") + "?"


def _spokesman(mention: Mention, question: Question) -> Mention:
    """Return the candidate, or for a pronoun the latest name or description of its entity."""
    if mention.kind != "pronoun":
        return mention
    full = (m for m in question.cluster(mention)[-200:] if m.kind in ("name", "nominal"))
    return min(full, key=lambda other: abs(other.index - mention.index), default=mention)


@lru_cache(maxsize=2)
def _load(loader: str, name: str) -> tuple[Any, Any]:
    import transformers

    with loading("model", name):
        source = name
        if is_offline():  # given a hub's name, the library goes online even for local files only
            source = str(fetch(name, "config.json").parent)
        revision = REVISIONS.get(name, "main")
        tokenizer = transformers.AutoTokenizer.from_pretrained(source, revision=revision)
        load = getattr(transformers, loader).from_pretrained
        return tokenizer, load(source, revision=revision, use_safetensors=True).eval()
