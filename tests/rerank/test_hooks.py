import pickle
from importlib.metadata import EntryPoint, EntryPoints

import pytest

import corefsieve
from corefsieve.schemes import changed, load_scheme

TEXT = "Laura met Emma and Tom. Later Laura thanked Emma. She was glad."


def antecedent(reranker, text=TEXT, **settings):
    result = corefsieve.resolve(text, reranker=reranker, **settings)
    found = [k for k in result.links if text[slice(*k.anaphor)].lower() in ("she", "her")]
    return text[slice(*found[0].antecedent)] if found else None


def prefers_emma(question):
    if question.anaphor.kind != "pronoun":
        return None
    return [bool(c.mention and question.words(c.mention) == "Emma") for c in question.candidates]


def test_a_hook_chooses_abstains_or_declines():
    def nothing(question):
        return [candidate.mention is None for candidate in question.candidates]

    assert antecedent(None) == antecedent(lambda question: None) == "Laura"
    assert antecedent(prefers_emma) == "Emma"
    assert antecedent(nothing) is None


def test_a_hook_never_sees_what_a_constraint_removed():
    offered = set()

    def note(question):
        offered.update(question.words(c.mention) for c in question.candidates if c.mention)

    corefsieve.resolve("Ann met the king. Eve sat with Liz. Later Emma blamed her.", reranker=note)

    assert offered == {"Ann", "Eve", "Liz"}
    assert antecedent(prefers_emma, "Laura left. Emma blamed her.") == "Laura"


@pytest.mark.parametrize("changes", [{"margin": 0}, {"sieves": ["description"]}])
def test_the_scheme_says_when_it_is_consulted(changes):
    scheme = changed(load_scheme("ontonotes"), {"rerank": changes})

    assert antecedent(prefers_emma, scheme=scheme) == "Laura"


def test_prepare_runs_once_and_only_when_needed():
    class Counting:
        calls = 0

        def prepare(self, document):
            self.calls += 1
            return document.text

        def __call__(self, question):
            assert question.prepared == TEXT

    resolver = corefsieve.Resolver(reranker=(hook := Counting()))
    for text in (TEXT, "It rains."):
        resolver.resolve(text)

    assert hook.calls == 1


def test_a_mention_hook_prunes_before_the_sieves():
    class NoLaura:
        def score_mentions(self, mentions, document, prepared):
            return [-(mention.key == "laura") for mention in mentions]

    assert antecedent(NoLaura()) == "Emma"


def test_the_trace_shows_both_scores():
    shown = corefsieve.explain(TEXT, reranker=prefers_emma).to_dict("She")
    candidates = [c for m in shown["mentions"] for d in m["decisions"] for c in d["candidates"]]
    (chosen,) = [c for c in candidates if c["verdict"] == "chosen"]

    assert chosen["hook_score"] == 1
    assert chosen["score"] < max(c.get("score", 0) for c in candidates)


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (lambda count: 1 / 0, "ZeroDivisionError"),
        (lambda count: [1], "finite scores"),
        (lambda count: [float("nan")] * count, "finite scores"),
        (lambda count: ["yes"] * count, "yes"),
    ],
)
def test_a_failing_hook_is_named(answer, cause):
    def my_hook(question):
        return answer(len(question.candidates))

    with pytest.raises(corefsieve.ModelError, match=f"'my_hook' failed.*{cause}"):
        antecedent(my_hook)


def test_entry_point_and_pickle(monkeypatch):
    installed = EntryPoints(
        [EntryPoint("emma", f"{__name__}:prefers_emma", "corefsieve.rerankers")]
    )
    monkeypatch.setattr("corefsieve.rerank.loading.entry_points", installed.select)
    resolver = pickle.loads(pickle.dumps(corefsieve.Resolver(reranker="emma")))

    assert (
        resolver.resolve(TEXT).to_dict()
        == corefsieve.resolve(TEXT, reranker=prefers_emma).to_dict()
    )


def test_a_confidence_equal_to_the_threshold_is_accepted():
    (link,) = corefsieve.resolve("Ada left. She ran.").links
    at, above = (link.confidence + more for more in (1e-15, 0.001))

    assert link in corefsieve.resolve("Ada left. She ran.", min_confidence=at).links
    assert link not in corefsieve.resolve("Ada left. She ran.", min_confidence=above).links


def test_a_scheme_may_show_a_hook_what_the_rules_lead_by_far():
    def leads(margin):
        seen = [0]
        corefsieve.resolve(
            "The king met a friend. He left. He ran. He hid his crown.",
            scheme=changed(load_scheme("ontonotes"), {"rerank": {"margin": margin}}),
            reranker=lambda asked: seen.append(
                asked.candidates[0].score - asked.candidates[1].score
            ),
        )
        return max(seen)

    assert leads(400) < 400 <= leads(10_000)
