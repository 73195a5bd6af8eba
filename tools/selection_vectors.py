"""A few numbers for each noun and frame, whose product says how well the two go together.

Counts alone know only the pairs that were seen. These also know that a lease can expire, if
contracts and licences do.
"""

from collections import Counter

import torch

from corefsieve.lexicon.nouns import hypernyms
from corefsieve.lexicon.selection import WIDTH

_PULL = 2.5  # of every vector towards zero, against the log likelihood of the pairs
_EPOCHS, _BATCH, _RATE = 12, 512, 0.05

Vectors = dict[str, list[float]]


def fit_vectors(
    pairs: Counter[tuple[str, str]], classes: dict[str, str], pull: float = _PULL
) -> tuple[Vectors, Vectors]:
    """Return the frames' vectors and the nouns', from counts of a frame with a noun.

    A noun's vector is its own plus those of its class and its hypernyms, so rare nouns take after
    their kin. A frame's last number is what must be added to a product to make it a log ratio.
    """
    torch.manual_seed(0)
    frames, nouns = (sorted({pair[side] for pair in pairs}) for side in (0, 1))
    row, column = ({name: at for at, name in enumerate(names)} for names in (frames, nouns))
    counts = torch.zeros(len(frames), len(nouns))
    for (frame, word), count in pairs.items():
        counts[row[frame], column[word]] = count
    usual = (counts.sum(0) / counts.sum()).log()
    parts, kin = _kin(nouns, classes)
    of_frames, of_parts = (
        (0.05 * torch.randn(size, WIDTH)).requires_grad_() for size in (len(frames), parts)
    )
    optimiser = torch.optim.Adam([of_frames, of_parts], _RATE)
    for epoch in range(_EPOCHS):
        optimiser.param_groups[0]["lr"] = _RATE * (1 - epoch / _EPOCHS)
        for batch in torch.randperm(len(frames)).split(_BATCH):
            scores = usual + of_frames[batch] @ (kin @ of_parts).T
            size = of_frames[batch].square().sum() + of_parts.square().sum() * len(batch) / len(
                frames
            )
            optimiser.zero_grad()
            (pull * size - (counts[batch] * scores.log_softmax(1)).sum()).backward()
            optimiser.step()
    with torch.no_grad():
        of_nouns = kin @ of_parts
        offsets = -(usual + of_frames @ of_nouns.T).logsumexp(1, keepdim=True)
        with_offsets = torch.cat([of_frames, offsets], 1).tolist()
    return dict(zip(frames, with_offsets, strict=True)), dict(
        zip(nouns, of_nouns.tolist(), strict=True)
    )


def _kin(nouns: list[str], classes: dict[str, str]) -> tuple[int, torch.Tensor]:
    """Return the number of vectors to learn, and the matrix that adds them up for each noun."""
    parts: dict[str, int] = {}
    places, shares = [], []
    for at, word in enumerate(nouns):
        above = sorted(hypernyms(word))
        own = {word: 1.0, classes.get(word, word): 1.0}
        for part, share in (
            own | {f"kind of {each}": len(above) ** -0.5 for each in above}
        ).items():
            places.append((at, parts.setdefault(part, len(parts))))
            shares.append(share)
    return len(parts), torch.sparse_coo_tensor(
        torch.tensor(places).T, shares, check_invariants=True
    ).coalesce()
