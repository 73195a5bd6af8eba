"""From the score of each word as each other's head, the best tree whose arcs do not cross."""

import numpy

from corefsieve.syntax.builtin.network import Array


def best_tree(scores: Array) -> list[int]:
    """Return each word's head. `scores[word, head]` has the score of being the root at `[w, w]`."""
    heads: list[int] = scores.argmax(axis=1).tolist()
    loose = _unsettled(heads)
    if len(loose) > 1 or heads[loose[0]] != loose[0]:
        for word, head in zip(loose, _eisner(scores[numpy.ix_(loose, loose)]), strict=True):
            heads[word] = loose[head]
    return heads


def _unsettled(heads: list[int]) -> list[int]:
    """Fold each finished phrase into its neighbour, if that is its head. A tree leaves its root."""
    awaited = [0] * len(heads)
    for head in heads:
        awaited[head] += 1
    stack: list[int] = []
    for word in range(len(heads)):
        while stack:
            if heads[stack[-1]] == word and not awaited[stack[-1]]:
                stack.pop()
            elif heads[word] == stack[-1] and not awaited[word]:
                word = stack.pop()
            else:
                break
            awaited[word] -= 1
        stack.append(word)
    return stack


def _eisner(scores: Array) -> list[int]:
    """Eisner's algorithm (1996), with all the spans of one width at a time."""
    size = len(scores)
    # At [a, b], the best score of a's side of the tree up to b: whole, or ending in an arc to b.
    whole, arc = numpy.zeros((2, size, size), numpy.float32)
    splits = numpy.zeros((2, size, size), dtype=int)
    row, cell = whole.strides

    def band(table: Array, top: int, left: int, width: int, along: int) -> Array:
        """View the cells that each span of this width reads, a span a row."""
        first = top * row + left * cell
        return numpy.ndarray((size - width, width), table.dtype, table, first, (row + cell, along))

    for width in range(1, size):
        low, high = numpy.arange(size - width), numpy.arange(width, size)
        ways = band(whole, 0, 0, width, cell) + band(whole, width, 1, width, cell)
        splits[1, low, high] = low + ways.argmax(axis=1)
        best = ways.max(axis=1)
        arc[low, high], arc[high, low] = best + scores[high, low], best + scores[low, high]
        ways = band(arc, 0, 1, width, cell) + band(whole, 1, width, width, row)
        whole[low, high], splits[0, low, high] = ways.max(axis=1), low + 1 + ways.argmax(axis=1)
        ways = band(arc, width, 0, width, cell) + band(whole, 0, 0, width, row)
        whole[high, low], splits[0, high, low] = ways.max(axis=1), low + ways.argmax(axis=1)
    root = int((whole[:, 0] + whole[:, -1] + scores.diagonal()).argmax())
    heads, sides = [root] * size, [(root, 0), (root, size - 1)]
    for head, edge in sides:
        if head != edge:
            child = int(splits[0, head, edge])
            heads[child] = head
            left, right = sorted((head, child))
            middle = int(splits[1, left, right])
            sides += [(child, edge), (left, middle), (right, middle + 1)]
    return heads
