"""A mention finder, a constraint and a sieve of one's own: ticket numbers such as BUG17."""

import re

import corefsieve


def tickets(document):
    return [(t.index, t.index + 1) for t in document.tokens if re.fullmatch(r"BUG\d+", t.text)]


def is_ticket(anaphor, candidate, discourse):
    return candidate.head.text.startswith("BUG")


class TheTicket(corefsieve.Sieve):
    name = "the-ticket"
    constraints = ("is-ticket", "not-nested")

    def candidates(self, anaphor, discourse):
        return reversed(discourse.mentions[: anaphor.index]) if anaphor.key == "ticket" else ()


resolver = corefsieve.Resolver(
    sieves=[TheTicket(), *corefsieve.Resolver().sieve_names],
    constraints={"is-ticket": is_ticket},
    finders=[tickets],
)
result = resolver.resolve("I filed BUG17 on Monday. Ann closed the ticket.")
print([[mention.text for mention in cluster.mentions] for cluster in result.clusters])
