// The text with its mentions, and choosing words in it.
function drawText() {
  const { doc, pages, picked } = view, mate = entityOf(picked), fixed = new Set(doc.fixed.map(String));
  const spans = doc.entities.flatMap((each, entity) => each.map(([start, end]) => ({ start, end, entity })));
  pages.fill($("text"), spans, (node, { start, end, entity }) => {
    node.dataset.span = [start, end];
    node.classList.toggle("picked", same(picked, [start, end]));
    node.classList.toggle("mate", entity === mate);
    node.classList.toggle("fixed", fixed.has(`${start},${end}`));
    return entity;
  });
  const asked = !picked && !view.words && question();
  highlight("chosen", view.words ? [chosenSpan()] : []);
  highlight("asked", asked ? [asked.anaphor, asked.antecedent] : []);
}

// Each text node of the page, with the offset at which it starts.
function* textNodes() {
  const walker = document.createTreeWalker($("text"), NodeFilter.SHOW_TEXT);
  for (let at = view.pages.edges[view.pages.page], node; (node = walker.nextNode()); ) {
    const letters = Array.from(node.data);
    yield { node, at, letters };
    at += letters.length;
  }
}

function rangesOf([start, end]) {
  return [...textNodes()].filter(({ at, letters }) => at < end && at + letters.length > start).map(({ node, at, letters }) => {
    const range = new Range(), units = (offset) => letters.slice(0, Math.max(0, offset - at)).join("").length;
    range.setStart(node, units(start));
    range.setEnd(node, units(end));
    return range;
  });
}

function highlight(name, spans) {
  CSS.highlights?.set(name, new Highlight(...spans.flatMap(rangesOf)));
}

function reveal(span) {
  view.place = span;
  view.pages.show(span[0]);
  const top = rangesOf(span)[0]?.getBoundingClientRect().top;
  if (top < $("signs").getBoundingClientRect().bottom || top > innerHeight / 2) scrollBy(0, top - innerHeight / 3);
}

// The words that the mouse has dragged over, if any.
function draggedWords() {
  const selection = getSelection();
  if (selection.isCollapsed || ![selection.anchorNode, selection.focusNode].every((node) => $("text").contains(node))) return null;
  const range = selection.getRangeAt(0), before = new Range();
  before.setStart($("text"), 0);
  before.setEnd(range.startContainer, range.startOffset);
  const start = view.pages.edges[view.pages.page] + Array.from(before.toString()).length;
  const [first, last] = wordPlaces([start, start + Array.from(range.toString()).length]);
  return first >= 0 && first <= last ? [first, last] : null;
}

function pick(span) {
  Object.assign(view, { picked: span, words: null });
  reveal(span);
}

// Where the keys go on from, unless the page has been turned since.
function placeOnPage() {
  const { pages: { edges, page }, place } = view;
  return place && place[0] >= edges[page] && place[0] < edges[page + 1] ? place : null;
}

function step(direction, event) {
  const { doc, pages, words } = view;
  if (!words) {
    const all = mentions(), place = placeOnPage();
    const isBeyond = (span) => (same(span, place) ? !view.picked : direction * inOrder(span, place) > 0);
    const next = place ? all[direction > 0 ? "find" : "findLast"](isBeyond) : all.find(([start]) => start >= pages.edges[pages.page]);
    return next && pick(next);
  }
  let edge = Math.max(0, Math.min(doc.words.length - 1, words[1] + direction));
  if (["ArrowUp", "ArrowDown"].includes(event.key)) {
    const sentence = doc.sentences[doc.sentences.findLastIndex(([start]) => start <= doc.words[words[1]][0]) + direction];
    edge = sentence ? wordPlaces(sentence)[0] : words[1];
  }
  view.words = [event.shiftKey ? words[0] : edge, edge];
  reveal(doc.words[edge]);
}

function chooseWords() {
  const start = placeOnPage()?.[0] ?? view.pages.edges[view.pages.page], [place] = wordPlaces([start, start + 1]);
  view.words = [place, place];
  draw();
}

// No two mentions have the same words, so an edge steps over another mention's.
function nudge(side, by) {
  const places = wordPlaces(view.picked), { words } = view.doc;
  for (places[side] += by; places[0] <= places[1] && words[places[side]]; places[side] += by) {
    const other = [words[places[0]][0], words[places[1]][1]];
    if (entityOf(other) < 0) return edit("resize", { span: view.picked, other });
  }
  tell("That edge can go no further.");
}
