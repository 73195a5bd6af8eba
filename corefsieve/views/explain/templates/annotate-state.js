// The open document, and its exchanges with the server. A span is [start, end].
const $ = (id) => document.getElementById(id);
const same = (one, other) => Boolean(one && other) && one[0] === other[0] && one[1] === other[1];
// picked: a mention. words: [anchor, edge], as places in doc.words. pending: "move" or "merge".
const view = { doc: null, pages: null, picked: null, words: null, pending: null, skipped: new Set() };
let queue = Promise.resolve();

function tell(message, isError = false) {
  Object.assign($("status"), { textContent: message, className: isError ? "error" : "" });
}

async function ask(path, body) {
  const options = body && { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const response = await fetch(path, options).catch(() => {
    throw new Error("Not saved: the program is not running. Earlier changes are safe.");
  });
  const answer = await response.json().catch(() => ({}));
  if (response.ok) return answer;
  const cause = typeof answer.detail === "string" ? answer.detail : "The request failed.";
  throw Object.assign(new Error(cause), { stale: response.status === 409 });
}

// Keys may come faster than answers, so each waits for the one before it.
function inTurn(work) {
  queue = queue.then(work).catch((error) => tell(error.message, true));
}

async function openDocument(name) {
  const doc = await ask(`/document?name=${encodeURIComponent(name)}`);
  const page = view.doc?.name === name ? view.pages.page : 0;
  const pages = new Pages(doc.text, doc.sentences, draw);
  Object.assign(view, { doc: { ...doc, name }, pages, picked: null, words: null, pending: null });
  view.skipped.clear();
  $("document").value = name;
  $("pages").replaceChildren(pages.controls);
  history.replaceState(null, "", `#${encodeURIComponent(name)}`);
  tell(doc.outdated ? "The file has changed. These labels keep the text that they were made on." : "");
  pages.turnTo(page);
}

async function edit(action, fields = {}) {
  const { name, revision } = view.doc;
  try {
    Object.assign(view.doc, await ask(`/edit?name=${encodeURIComponent(name)}`, { action, revision, ...fields }));
  } catch (error) {
    if (error.stale) await openDocument(name);
    draw();
    throw error;
  }
  Object.assign(view, { words: null, pending: null });
  view.picked = { add: fields.span, resize: fields.other }[action] || view.picked;
  if (entityOf(view.picked) < 0) view.picked = null;
  tell("Saved.");
  draw();
}

const mentions = () => view.doc.entities.flat().sort((a, b) => a[0] - b[0] || b[1] - a[1]);
const entityOf = (span) => view.doc.entities.findIndex((spans) => spans.some((each) => same(each, span)));
const wordsOf = ([start, end]) => view.pages.words({ start, end });
const question = () => view.doc.questions.find((each) => !view.skipped.has(`${each.anaphor}`));

function chosenSpan() {
  const [first, last] = view.words.toSorted((a, b) => a - b);
  return [view.doc.words[first][0], view.doc.words[last][1]];
}

// The places of the first and the last word that a span touches.
function wordPlaces([start, end]) {
  const { words } = view.doc;
  return [words.findIndex((word) => word[1] > start), words.findLastIndex((word) => word[0] < end)];
}
