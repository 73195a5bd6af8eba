"use strict";
// Draws an explanation. The user's words only ever become text nodes.

const PAGE_LETTERS = 6000;
const MOST_IN_LEGEND = 24;

function make(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

function table(header, rows, classes = []) {
  const line = (cells, tag, className) =>
    make("tr", { className: className || "" }, ...cells.map((cell) => make(tag, {}, cell)));
  const body = rows.map((cells, place) => line(cells, "td", classes[place]));
  return make("div", { className: "scroll" }, make("table", {}, line(header, "th"), ...body));
}

function exhibit(shown) {
  if (!shown.svg) return [make("h3", {}, shown.title), table(shown.header, shown.rows)];
  const src = "data:image/svg+xml," + encodeURIComponent(shown.svg);
  return [make("div", { className: "scroll" }, make("img", { className: "tree", alt: shown.title, src }))];
}

class Viewer {
  constructor(root, data) {
    this.data = data;
    this.letters = Array.from(data.text); // offsets count code points
    this.sieves = Object.keys(data.sieves);
    this.pages = this.paginate();
    this.page = 0;
    this.picked = this.other = null;
    const last = this.sieves.length + 1;
    this.stage = make("input", { type: "range", className: "stage", min: 0, max: last, value: last });
    this.stage.setAttribute("aria-label", "Sieves applied so far");
    this.stage.oninput = () => this.regroup();
    this.stageName = make("output", { className: "soft" });
    this.text = make("div", { className: "text" });
    this.goldText = make("div", { className: "text gold" });
    this.legend = make("div", { className: "legend" });
    this.reason = make("div", { className: "reason" });
    this.reason.setAttribute("aria-live", "polite");
    this.text.onclick = (event) => this.press(event);
    this.text.onkeydown = (event) => {
      if (["Enter", " "].includes(event.key)) this.press(event);
    };
    const left = make("div", {}, this.pager(), this.text, this.legend);
    if (data.gold) left.append(make("h2", {}, "Gold"), this.goldText, ...exhibit(data.scores));
    root.classList.add("viewer");
    root.append(
      make("div", { className: "row" }, "Sieves", this.stage, this.stageName),
      make("div", { className: "panes" }, left, this.reason),
    );
    this.regroup();
    this.explain();
  }

  words(id) {
    if (id === null) return "(nothing)";
    const { start, end } = this.data.mentions[id];
    return this.letters.slice(start, Math.min(end, start + 70)).join("") + (end > start + 70 ? "…" : "");
  }

  // A long text is shown a page at a time, cut where a sentence's first mention starts.
  paginate() {
    const edges = [0];
    let sentence = 0;
    for (const mention of this.data.mentions) {
      if (mention.sentence !== sentence && mention.start - edges.at(-1) > PAGE_LETTERS) {
        const opening = this.letters.lastIndexOf("\n", mention.start) + 1;
        edges.push(mention.start - opening < 80 ? opening : mention.start);
      }
      sentence = mention.sentence;
    }
    return [...edges, this.letters.length];
  }

  pager() {
    const count = this.pages.length - 1;
    this.pageField = make("input", { type: "number", min: 1, max: count, value: 1 });
    this.pageField.onchange = () => this.turnTo(this.pageField.valueAsNumber - 1 || 0);
    const step = (by, label) => make("button", { type: "button", onclick: () => this.turnTo(this.page + by) }, label);
    return make("div", { className: "row", hidden: count < 2 }, step(-1, "Previous"),
      make("label", {}, "Page ", this.pageField, ` of ${count}`), step(1, "Next"));
  }

  turnTo(page) {
    this.page = Math.max(0, Math.min(this.pages.length - 2, page));
    this.pageField.value = this.page + 1;
    this.draw();
  }

  // Replays the links of the sieves up to the slider. Its last stop is what the scheme reports.
  regroup() {
    const stage = this.stage.valueAsNumber, { mentions, links, clusters } = this.data;
    const final = stage > this.sieves.length, applied = new Set(this.sieves.slice(0, stage));
    const roots = mentions.map((mention) => mention.id);
    const find = (id) => {
      while (roots[id] !== id) id = roots[id] = roots[roots[id]];
      return id;
    };
    const made = links.filter((link) => applied.has(link.sieve));
    for (const link of made) {
      const [low, high] = [find(link.anaphor), find(link.antecedent)].sort((a, b) => a - b);
      roots[high] = low;
    }
    this.entity = find;
    const groups = Map.groupBy(mentions, (mention) => find(mention.id));
    this.clusters = final ? clusters : [...groups.values()].filter((group) => group.length > 1)
      .map((group) => ({ name: this.words(group[0].id), mentions: group.map((mention) => mention.id) }));
    this.numbers = new Map(this.clusters.flatMap((c, number) => c.mentions.map((id) => [id, number])));
    const sieve = this.sieves[stage - 1], count = made.filter((link) => link.sieve === sieve).length;
    this.stageName.value = final ? "all, as the scheme reports" : stage ? `after ${sieve} (+${count})` : "none yet";
    this.stage.setAttribute("aria-valuetext", this.stageName.value);
    const largest = [...this.clusters.entries()].sort((a, b) => b[1].mentions.length - a[1].mentions.length);
    this.legend.replaceChildren(...largest.slice(0, MOST_IN_LEGEND).map(([number, cluster]) =>
      this.painted(make("button", { type: "button", onclick: () => this.reveal(cluster.mentions[0]) },
        `${number} ${cluster.name.slice(0, 40)} ×${cluster.mentions.length}`), number)));
    this.draw();
  }

  painted(node, number) {
    node.style.setProperty("--colour", COLOURS[number % COLOURS.length]);
    return node;
  }

  draw() {
    const { mentions, gold } = this.data;
    const visible = (m) => this.numbers.has(m.id) || !m.attributes[0][1].startsWith("verb");
    const goldOf = new Map((gold || []).flatMap((c, number) => c.map((span) => [span.join(), number])));
    const inGold = (id) => goldOf.get(`${mentions[id].start},${mentions[id].end}`);
    this.fill(this.text, mentions.filter(visible), (node, { id, decisions }) => {
      Object.assign(node, { tabIndex: 0, role: "button" }).dataset.id = id;
      const link = decisions.find((decision) => this.numbers.has(decision.antecedents[0]));
      const wrong = inGold(id) === undefined || (link && inGold(link.antecedents[0]) !== inGold(id));
      node.classList.toggle("astray", Boolean(gold && this.numbers.has(id) && wrong));
      return this.numbers.get(id);
    });
    const spans = (gold || []).flatMap((c, number) => c.map(([start, end]) => ({ start, end, number })));
    this.fill(this.goldText, spans.sort((a, b) => a.start - b.start || b.end - a.end), (_, s) => s.number);
    this.highlight();
  }

  // Nests the spans of this page in `target`. One that crosses another is cut to fit inside it.
  fill(target, spans, dress) {
    const [first, last] = this.pages.slice(this.page, this.page + 2);
    const open = [{ node: document.createDocumentFragment(), end: last }];
    let done = first;
    const write = (upTo) => {
      open.at(-1).node.append(this.letters.slice(done, upTo).join(""));
      done = upTo;
    };
    const close = (place) => {
      while (open.length > 1 && open.at(-1).end <= place) {
        write(open.at(-1).end);
        open.pop();
      }
      write(place);
    };
    for (const span of spans.filter(({ start }) => start >= first && start < last)) {
      close(span.start);
      const node = make("span", { className: "mention" }), number = dress(node, span);
      if (number !== undefined) {
        this.painted(node, number).classList.add("linked");
        node.dataset.label = number;
      }
      open.at(-1).node.append(node);
      open.push({ node, end: Math.min(span.end, open.at(-1).end) });
    }
    close(last);
    target.replaceChildren(open[0].node);
  }

  highlight() {
    const number = this.numbers.get(this.picked);
    for (const node of this.text.querySelectorAll(".mention")) {
      const id = Number(node.dataset.id);
      node.classList.toggle("picked", id === this.picked || id === this.other);
      node.classList.toggle("mate", number !== undefined && this.numbers.get(id) === number);
    }
  }

  press(event) {
    const node = event.target.closest(".mention");
    if (!node) return;
    event.preventDefault();
    const id = Number(node.dataset.id);
    if (this.picked !== null && (this.asking || event.shiftKey)) this.other = id;
    else [this.picked, this.other] = [id, null];
    this.asking = false;
    this.explain();
  }

  reveal(id) {
    [this.picked, this.other] = [id, null];
    this.turnTo(this.pages.findLastIndex((edge) => edge <= this.data.mentions[id].start));
    this.explain();
  }

  explain() {
    this.highlight();
    if (this.picked === null) {
      const gold = this.data.gold ? " A ✗ marks a span or a link that the gold clusters lack." : "";
      return this.reason.replaceChildren(make("h2", {}, "Why?"),
        make("p", {}, "Choose a phrase to see its candidates, and what removed each." + gold));
    }
    const { attributes, decisions } = this.data.mentions[this.picked];
    const ask = make("button", { type: "button" }, "Why not another phrase?");
    ask.onclick = () => {
      this.asking = true;
      ask.textContent = "Now choose the other phrase";
    };
    const none = decisions.length ? [] : [make("p", {}, "No sieve had a candidate for it.")];
    const decisive = decisions.filter((decision) => decision.kind);
    const others = decisions.filter((decision) => !decision.kind).flatMap((d) => this.decision(d));
    this.reason.replaceChildren(
      make("h2", {}, `“${this.words(this.picked)}”`), ask, ...this.pair(), ...none,
      ...decisive.flatMap((decision) => this.decision(decision)),
      ...(others.length ? [make("details", { open: !decisive.length }, make("summary", {}, "Sieves that made no link"), ...others)] : []),
      make("h3", {}, "Attributes"), table(["Attribute", "Value", "From"], attributes),
    );
  }

  decision({ sieve, antecedents, kind, confidence, candidates, exhibits }) {
    const found = antecedents.map((id) => `“${this.words(id)}”`).join(" + ");
    const outcome = kind ? `${found} (${kind}, confidence ${confidence.toFixed(2)})` : "no link";
    const cut = this.data.brief ? " In a long text, only the first candidates are kept." : "";
    const isNews = ({ constraint }, place) => candidates.findIndex((c) => c.constraint === constraint) === place;
    const rows = candidates.map((candidate, place) => this.cells(candidate, isNews(candidate, place)));
    return [
      make("h3", {}, `${sieve}: ${outcome}`),
      make("p", { className: "soft" }, this.data.sieves[sieve] + cut),
      table(["Candidate", "Verdict", "Score", "Why"], rows, candidates.map((c) => `candidate ${c.verdict}`)),
      ...exhibits.flatMap(exhibit),
    ];
  }

  cells({ mention, verdict, score, hook_score, constraint, factors }, spelt = true) {
    const points = Object.entries(factors || {}).map(([name, n]) => `${name} ${n > 0 ? "+" : ""}${Math.round(n)}`);
    let why = constraint ? constraint + (spelt ? `: ${this.data.constraints[constraint]}` : "") : points.join(", ");
    if (points.length > 3) why = make("details", {}, make("summary", {}, points.slice(0, 3).join(", ")), points.slice(3).join(", "));
    const hook = hook_score === undefined ? "" : ` (re-ranker ${hook_score.toFixed(2)})`;
    return [this.words(mention), verdict, score === undefined ? "" : Math.round(score) + hook, why];
  }

  // The rows of the trace in which either of the two phrases met the other's entity.
  pair() {
    if (this.other === null) return [];
    const title = make("h3", {}, `Why not “${this.words(this.other)}”?`);
    if (this.entity(this.picked) === this.entity(this.other)) return [title, make("p", {}, "They are linked.")];
    const rows = [[this.picked, this.other], [this.other, this.picked]].flatMap(([one, other]) =>
      this.data.mentions[one].decisions.flatMap(({ sieve, candidates }) => candidates
        .filter(({ mention }) => mention !== null && this.entity(mention) === this.entity(other))
        .map((candidate) => [sieve, ...this.cells(candidate)])));
    if (rows.length) return [title, table(["Sieve", "Candidate", "Verdict", "Score", "Why"], rows)];
    const rest = this.data.brief ? " among its first candidates" : "";
    return [title, make("p", {}, `No sieve proposed it${rest}: it was out of reach, did not fit the rule, or came after the winner.`)];
  }
}
