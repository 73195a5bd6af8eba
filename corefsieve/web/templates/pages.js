// A text shown a page at a time, with nested spans marked in it. Offsets count code points.
const PAGE_LETTERS = 6000;

class Pages {
  // Each sentence is [start, end, paragraph].
  constructor(text, sentences, onTurn) {
    this.letters = Array.from(text);
    this.sentences = sentences;
    this.edges = [0];
    sentences.forEach(([start, end, paragraph], place) => {
      const next = sentences[place + 1], runsOn = next?.[2] === paragraph;
      for (let at = start; at < (runsOn ? next[0] : end); at++) {
        if ("\r\n".includes(this.letters[at])) this.letters[at] = " ";
      }
      if (next && next[0] - this.edges.at(-1) > PAGE_LETTERS * (runsOn ? 1.5 : 1)) this.edges.push(next[0]);
    });
    this.edges.push(this.letters.length);
    this.page = 0;
    this.onTurn = onTurn;
    const count = this.edges.length - 1;
    this.field = make("input", { type: "number", min: 1, max: count, value: 1 });
    this.field.onchange = () => this.turnTo(this.field.valueAsNumber - 1 || 0);
    this.controls = make("div", { className: "row", hidden: count < 2 },
      button("Previous", () => this.turnTo(this.page - 1)),
      make("label", {}, "Page ", this.field, ` of ${count}`),
      button("Next", () => this.turnTo(this.page + 1)));
  }

  part(start, end) {
    return this.letters.slice(start, end).join("");
  }

  // A long phrase loses its middle, so that it still shows where it begins and ends.
  words({ start, end }) {
    if (end - start <= 70) return this.part(start, end);
    return `${this.part(start, start + 46).replace(/\s+\S*$/, "")} … ${this.part(end - 22, end).replace(/^\S*\s+/, "")}`;
  }

  // A phrase, marked among the words around it in its sentence.
  inContext(start, end, reach) {
    const [first, last] = this.sentences.findLast(([at]) => at <= start);
    const from = Math.max(first, start - reach), to = Math.min(last, end + reach);
    return make("p", {}, from > first ? "…" : "", this.part(from, start), make("mark", {}, this.words({ start, end })),
      this.part(end, to), to < last ? "…" : "");
  }

  turnTo(page) {
    this.page = Math.max(0, Math.min(this.edges.length - 2, page));
    this.field.value = this.page + 1;
    this.onTurn();
  }

  show(offset) {
    this.turnTo(this.edges.findLastIndex((edge) => edge <= offset));
  }

  // `dress` gives a span's node its data, and returns the number of its entity if it has one.
  // A span that crosses another is cut to fit inside it.
  fill(target, spans, dress) {
    const [first, last] = this.edges.slice(this.page, this.page + 2);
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
    const here = spans.filter(({ start }) => start >= first && start < last);
    for (const span of here.sort((a, b) => a.start - b.start || b.end - a.end)) {
      close(span.start);
      const node = make("span", { className: "mention" }), number = dress(node, span);
      if (number !== undefined) {
        painted(node, number).classList.add("linked");
        node.dataset.label = number;
      }
      open.at(-1).node.append(node);
      open.push({ node, end: Math.min(span.end, open.at(-1).end) });
    }
    close(last);
    target.replaceChildren(open[0].node);
  }
}

// Makes the marked phrases one stop for Tab, with the arrow keys to move among them.
function rove(container, current) {
  const nodes = [...container.querySelectorAll(".mention")];
  nodes.forEach((node) => Object.assign(node, { tabIndex: -1, role: "button" }));
  const stop = current || nodes[0];
  if (stop) stop.tabIndex = 0;
}

function neighbour(container, event) {
  const step = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 }[event.key];
  const nodes = [...container.querySelectorAll(".mention")];
  return step && nodes[nodes.indexOf(event.target) + step];
}
