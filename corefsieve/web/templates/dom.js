// Small helpers. The user's words only ever become text nodes.
function make(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

function button(label, onclick, properties = {}) {
  return make("button", { type: "button", onclick, ...properties }, label);
}

function table(header, rows, classes = []) {
  const line = (cells, tag, className) =>
    make("tr", { className: className || "" }, ...cells.map((cell) => make(tag, {}, cell)));
  const body = rows.map((cells, place) => line(cells, "td", classes[place]));
  return make("div", { className: "scroll" }, make("table", {}, line(header, "th"), ...body));
}

function painted(node, number) {
  node.style.setProperty("--colour", COLOURS[number % COLOURS.length]);
  return node;
}

// A long text's data comes compressed.
async function readData() {
  const stored = JSON.parse(document.getElementById("data").textContent);
  if (!stored.packed) return stored;
  const bytes = Uint8Array.from(atob(stored.packed), (letter) => letter.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}
