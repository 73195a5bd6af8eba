"""A link hook that counts another system's clusters as votes, inside our constraints."""

import corefsieve

TEXT = "Laura visited Emma in June. She was glad of the company."
# As most systems give them: clusters of character ranges, for each text.
OUTSIDE = {TEXT: [[(14, 18), (28, 31)]]}


class Votes:
    def prepare(self, document):
        clusters = OUTSIDE.get(document.text, [])
        return {span: number for number, cluster in enumerate(clusters) for span in cluster}

    def __call__(self, question):
        theirs = question.prepared.get(question.range(question.anaphor))
        if theirs is None:
            return None

        def agrees(mention):
            spans = map(question.range, question.cluster(mention) if mention else ())
            return any(question.prepared.get(span) == theirs for span in spans)

        return [each.score + 400 * agrees(each.mention) for each in question.candidates]


for reranker in (None, Votes()):
    print(corefsieve.resolve(TEXT, reranker=reranker).rewrite(threshold=0))
