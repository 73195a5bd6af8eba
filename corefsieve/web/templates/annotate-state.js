// The open document, and its exchanges with the server. A span is [start, end].
const $ = (id) => document.getElementById(id);
const same = (one, other) => Boolean(one && other) && one[0] === other[0] && one[1] === other[1];
// picked: a mention. words: [anchor, edge], as places in doc.words. pending: "move" or "merge".
// place: the span at which the person last worked, though it be a mention no more.
const view = { doc: null, pages: null, picked: null, words: null, pending: null, place: null, skipped: new Set() };
const turns = { last: Promise.resolve(), waiting: 0, failures: 0 };
const resume = () => $("text").focus({ preventScroll: true });

function tell(message, isError = false) {
  Object.assign($("status"), { textContent: message, className: isError ? "error" : "" });
}

// This sign stays in view until the person takes it away.
function tellUnsaved(message) {
  $("unsaved").firstChild.prepend(make("li", {}, message));
  $("unsaved").hidden = false;
  tell("Not saved.", true);
}

async function ask(path, body) {
  const options = body && { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const response = await fetch(path, options).catch(() => {
    throw new Error("The program is not running. Earlier changes are safe.");
  });
  const answer = await response.json().catch(() => null);
  if (response.ok && answer) return answer;
  const cause = typeof answer?.detail === "string" ? answer.detail : "The request failed.";
  throw Object.assign(new Error(cause), { stale: response.status === 409 });
}

async function askAbout(name, doing, path, body) {
  tell(doing);
  $("busy").hidden = false;
  $("text").ariaBusy = true;
  try {
    return await ask(`${path}?name=${encodeURIComponent(name)}`, body);
  } finally {
    $("busy").hidden = true;
    $("text").ariaBusy = false;
  }
}

// Keys may come faster than answers, so each waits for the one before it.
// Those behind a failure were meant for a state that never came, and are dropped.
function inTurn(work) {
  const { failures } = turns;
  turns.waiting++;
  turns.last = turns.last.then(() => failures === turns.failures && work()).catch((error) => {
    turns.failures++;
    const later = turns.waiting > 1 ? " What you did right after it was not done either." : "";
    if (error.unsaved) tellUnsaved(`Not saved: ${error.unsaved}. ${error.message}${later}`);
    else tell(error.message, true);
    if (view.doc) draw();
  }).finally(() => turns.waiting--);
}

async function openDocument(name) {
  const doc = await askAbout(name, `Opening ${name}…`, "/document");
  const isSame = view.doc?.digest === doc.digest && view.doc.name === name, page = isSame ? view.pages.page : 0;
  const pages = new Pages(doc.text, doc.sentences, draw);
  pages.field.addEventListener("change", resume);
  Object.assign(view, { doc: { ...doc, name }, pages, picked: null, words: null, pending: null, place: isSame ? view.place : null });
  view.skipped.clear();
  $("pages").replaceChildren(pages.controls);
  history.replaceState(null, "", `#${encodeURIComponent(name)}`);
  tell(doc.outdated ? "The file has changed. These labels keep its old text; you can drop that at the top of the page." : "");
  pages.turnTo(page);
}

async function edit(action, fields = {}) {
  const { name, revision, digest } = view.doc;
  try {
    Object.assign(view.doc, await askAbout(name, "Saving…", "/edit", { action, revision, digest, ...fields }));
  } catch (error) {
    error.unsaved = fields.span ? `your change to “${wordsOf(fields.span)}” in ${name}` : `“${action}” in ${name}`;
    if (error.stale) await openDocument(name).catch(() => {});
    throw error;
  }
  Object.assign(view, { words: null, pending: null });
  view.picked = { add: fields.span, resize: fields.other }[action] || view.picked;
  view.place = view.picked || fields.span || view.place;
  if (entityOf(view.picked) < 0) view.picked = null;
  tell("Saved.");
  draw();
}

const inOrder = (a, b) => a[0] - b[0] || b[1] - a[1];
const mentions = () => view.doc.entities.flat().sort(inOrder);
const entityOf = (span) => view.doc.entities.findIndex((spans) => spans.some((each) => same(each, span)));
const wordsOf = ([start, end]) => view.pages.words({ start, end });

// Once every open question has been skipped, they come round again.
function question() {
  const { questions } = view.doc, next = questions.find((each) => !view.skipped.has(`${each.anaphor}`));
  if (!next) view.skipped.clear();
  return next || questions[0];
}

function chosenSpan() {
  const [first, last] = view.words.toSorted((a, b) => a - b);
  return [view.doc.words[first][0], view.doc.words[last][1]];
}

// The places of the first and the last word that a span touches.
function wordPlaces([start, end]) {
  const { words } = view.doc;
  return [words.findIndex((word) => word[1] > start), words.findLastIndex((word) => word[0] < end)];
}
