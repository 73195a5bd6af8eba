"""A sieve that weighs evidence: "the vehicle" may be any truck or car that came before."""

import corefsieve
from corefsieve.lexicon import hypernyms


class KindOf(corefsieve.WeighingSieve):
    name, window, constraints = "kind-of", 2, ("number-matches", "not-nested")

    def candidates(self, anaphor, discourse):
        recent = discourse.recent(anaphor, self.reach(discourse))
        return (m for m in recent if anaphor.head.lemma in hypernyms(m.head.lemma))

    def factors(self, anaphor, rivals, discourse):
        return [{m.role: 1, "distance": anaphor.sentence - m.sentence} for m, *_ in rivals]


resolver = corefsieve.Resolver(__file__.removesuffix("py") + "toml", sieves=[KindOf()])
result = resolver.resolve("A truck hit a car. The vehicle drove on.")
print([[mention.text for mention in cluster.mentions] for cluster in result.clusters])
