// Draws an explanation: the text, the slider that replays the sieves, and the panel of reasons.
const MOST_IN_LEGEND = 24;
const ORDINALS = new Intl.PluralRules("en", { type: "ordinal" });

class Viewer {
  // `onChange` is told when the reader picks a phrase or turns the page.
  constructor(root, data, onChange = () => {}) {
    Object.assign(this, { data, onChange, picked: null, other: null, empty: null, disputed: new Set() });
    this.sieves = Object.keys(data.sieves);
    this.pages = new Pages(data.text, data.sentences, () => {
      this.draw();
      this.text.scrollTop = 0;
      this.onChange(this);
    });
    const last = this.sieves.length + 1;
    this.stage = make("input", { type: "range", className: "stage", min: 0, max: last, value: last });
    this.stage.ariaLabel = "Sieves applied so far";
    this.stage.oninput = () => this.regroup();
    this.stageName = make("output", { className: "soft" });
    this.text = make("div", { className: "text" });
    this.goldText = make("div", { className: "text gold" });
    this.legend = make("div", { className: "legend" });
    this.reason = make("div", { className: "reason", ariaLive: "polite", tabIndex: 0 });
    this.text.onclick = (event) => this.press(event);
    this.text.onkeydown = (event) => {
      if (["Enter", " "].includes(event.key)) return this.press(event);
      const next = neighbour(this.text, event);
      if (!next) return;
      event.preventDefault();
      rove(this.text, next);
      next.focus();
    };
    const onEscape = ({ key }) => {
      if (!this.text.isConnected) return removeEventListener("keydown", onEscape);
      if (key !== "Escape") return;
      this.place = "";
      this.onChange(this);
    };
    addEventListener("keydown", onEscape);
    const phrases = [...data.mentions, ...data.expletives].sort((a, b) => a.start - b.start);
    this.namesakes = Map.groupBy(phrases, (phrase) => this.pages.words(phrase).toLowerCase());
    const left = make("div", {}, this.pages.controls, this.text);
    if (data.gold) left.append(make("h2", {}, "Gold"), this.goldText, ...exhibit(data.scores));
    root.classList.add("viewer");
    root.append(make("div", { className: "row" }, "Sieves", this.stage, this.stageName), this.legend,
      make("div", { className: "panes" }, left, this.reason));
    this.regroup();
  }

  words(id) {
    return id === null ? "(nothing)" : this.pages.words(this.data.mentions[id]);
  }

  // Tells a phrase from others with the same words.
  which(phrase) {
    const alike = phrase ? this.namesakes.get(this.pages.words(phrase).toLowerCase()) : [];
    const number = alike.indexOf(phrase) + 1, ending = { one: "st", two: "nd", few: "rd" }[ORDINALS.select(number)] ?? "th";
    return alike.length > 1 ? ` (${number}${ending} of ${alike.length})` : "";
  }

  quoted(id) {
    return `“${this.words(id)}”${this.which(this.data.mentions[id])}`;
  }

  // Brings the picked phrase into sight: in the text's own box, and if asked in the window too.
  scrollToPick(withWindow) {
    const node = this.text.querySelector(".picked");
    if (!node) return;
    const box = this.text.getBoundingClientRect(), { top, bottom } = node.getBoundingClientRect();
    if (top < box.top || bottom > box.bottom) this.text.scrollTop += top - box.top - box.height / 2;
    if (!withWindow) return;
    node.scrollIntoView({ block: "nearest" });
    this.reason.firstChild.scrollIntoView({ block: "nearest" });
  }

  hasRun(sieve) {
    return this.sieves.indexOf(sieve) < this.stage.valueAsNumber;
  }

  // Replays the links of the sieves up to the slider. Its last stop is what the scheme reports.
  regroup() {
    const stage = this.stage.valueAsNumber, { mentions, links, overruled, clusters } = this.data;
    this.isFinal = stage > this.sieves.length;
    const roots = mentions.map((mention) => mention.id);
    const find = (this.entity = (id) => {
      while (roots[id] !== id) id = roots[id] = roots[roots[id]];
      return id;
    });
    const made = [...links, ...(stage < this.sieves.length ? overruled : [])].filter((link) => this.hasRun(link.sieve));
    for (const link of made) {
      const [low, high] = [find(link.anaphor), find(link.antecedent)].sort((a, b) => a - b);
      roots[high] = low;
    }
    const groups = () => [...Map.groupBy(mentions, ({ id }) => find(id)).values()].filter((group) => group.length > 1);
    this.clusters = this.isFinal ? clusters
      : groups().map((group) => ({ name: this.words(group[0].id), mentions: group.map(({ id }) => id) }));
    this.numbers = new Map(this.clusters.flatMap((c, number) => c.mentions.map((id) => [id, number])));
    const sieve = this.sieves[stage - 1], count = made.filter((link) => link.sieve === sieve).length;
    this.stageName.value = this.isFinal ? "all, as the scheme reports" : stage ? `after ${sieve} (+${count})` : "none yet";
    this.stage.ariaValueText = this.stageName.value;
    const largest = [...this.clusters.entries()].sort((a, b) => b[1].mentions.length - a[1].mentions.length);
    this.legend.replaceChildren(...largest.slice(0, MOST_IN_LEGEND).map(([number, { name, mentions: ids }]) =>
      painted(button(`${number} ${name.slice(0, 40)} ×${ids.length}`, () => this.reveal(ids[0]), { tabIndex: -1 }), number)));
    this.draw();
    this.explain();
  }

  draw() {
    const { mentions, expletives, gold } = this.data;
    const visible = (m) => this.numbers.has(m.id) || !m.attributes[0][1].startsWith("verb");
    const goldOf = new Map((gold || []).flatMap((c, number) => c.map((span) => [span.join(), number])));
    const inGold = (id) => goldOf.get(`${mentions[id].start},${mentions[id].end}`);
    this.pages.fill(this.text, [...mentions.filter(visible), ...expletives], (node, { id, start, decisions }) => {
      if (id === undefined) return void Object.assign(node.dataset, { empty: start });
      node.dataset.id = id;
      const link = decisions.find((decision) => this.numbers.has(decision.antecedents[0]));
      const wrong = inGold(id) === undefined || (link && inGold(link.antecedents[0]) !== inGold(id));
      node.classList.toggle("astray", Boolean(gold && this.numbers.has(id) && wrong));
      node.classList.toggle("disputed", this.disputed.has(id));
      return this.numbers.get(id);
    });
    const spans = (gold || []).flatMap((c, number) => c.map(([start, end]) => ({ start, end, number })));
    this.pages.fill(this.goldText, spans, (_, span) => span.number);
    this.highlight();
  }

  highlight() {
    const number = this.numbers.get(this.picked);
    for (const node of this.text.querySelectorAll(".mention")) {
      const id = Number(node.dataset.id);
      node.classList.toggle("picked", id === this.picked || id === this.other || Number(node.dataset.empty) === this.empty?.start);
      node.classList.toggle("mate", number !== undefined && this.numbers.get(id) === number);
    }
    rove(this.text, this.text.contains(document.activeElement) ? document.activeElement : this.text.querySelector(".picked"));
  }

  press(event) {
    const node = event.target.closest(".mention");
    if (!node) return;
    event.preventDefault();
    this.empty = this.data.expletives.find(({ start }) => start === Number(node.dataset.empty));
    const id = this.empty ? null : Number(node.dataset.id);
    if (id !== null && this.picked !== null && (this.asking || event.shiftKey)) this.other = id;
    else [this.picked, this.other] = [id, null];
    this.asking = false;
    this.explain();
    this.reason.firstChild.scrollIntoView({ block: "nearest" });
    this.onChange(this);
  }

  reveal(id) {
    [this.picked, this.other, this.empty] = [id, null, null];
    this.pages.show(this.data.mentions[id].start);
    this.explain();
    this.scrollToPick(true);
  }

  // What is picked, as "start:end", which means the same under other settings.
  get place() {
    const picked = this.empty || this.data.mentions[this.picked];
    return picked ? `${picked.start}:${picked.end}` : "";
  }

  set place(place) {
    const isHere = ({ start, end }) => `${start}:${end}` === place;
    this.empty = this.data.expletives.find(isHere);
    [this.picked, this.other, this.asking] = [this.data.mentions.find(isHere)?.id ?? null, null, false];
    if (this.place) this.pages.show(parseInt(place));
    this.explain();
    this.scrollToPick(false);
  }

  explain() {
    this.highlight();
    const gold = this.data.gold ? " A ✗ marks a span or a link that the gold clusters lack." : "";
    const help = [make("h2", {}, "Why?"), make("p", {}, "Choose a phrase, by mouse or with the arrow keys and Enter, to see its candidates. Escape lets it go." + gold)];
    this.reason.replaceChildren(...(this.empty ? aboutEmptyIt(this) : this.picked === null ? help : aboutMention(this)));
    this.reason.scrollTop = 0;
  }

  // Marks the pronouns for which the other viewer has another answer.
  compareWith(other) {
    const key = ({ start, end }) => `${start}:${end}`;
    const theirs = new Map(other.data.mentions.map((mention) => [key(mention), mention.id]));
    const answer = (viewer, id) => viewer.data.links.find(({ anaphor }) => anaphor === id)?.antecedent;
    for (const mention of this.data.mentions.filter((m) => m.attributes[0][1].startsWith("pronoun"))) {
      const twin = theirs.get(key(mention)), mine = answer(this, mention.id), their = answer(other, twin);
      const agrees = mine === undefined || their === undefined ? mine === their
        : other.entity(twin) === other.entity(theirs.get(key(this.data.mentions[mine])))
          || this.data.mentions.some((m) => key(m) === key(other.data.mentions[their]) && this.entity(m.id) === this.entity(mine));
      if (!agrees) this.disputed.add(mention.id);
    }
    this.draw();
  }
}
