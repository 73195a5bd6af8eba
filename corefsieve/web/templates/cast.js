// The network puts the most talkative on a circle. A line's width follows the quotations along it.
const MOST_IN_NETWORK = 24, MOST_IN_TABLE = 200;
const { characters, edges, chapters } = DATA;

function shape(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  Object.entries(attributes).forEach(([name, value]) => node.setAttribute(name, value));
  node.append(...children);
  return node;
}

function introduce(id) {
  const who = characters[id];
  const heard = edges.filter(([speaker]) => speaker === id).sort((a, b) => b[2] - a[2]);
  document.getElementById("about").replaceChildren(make("h2", {}, who.name), table(["", ""], [
    ["Names", who.aliases.join(", ")], ["Pronouns' gender", who.gender],
    ["Mentions", who.mentions], ["Quotations", who.quotations],
    ["Speaks to", heard.map(([, listener, count]) => `${characters[listener].name} (${count})`).join(", ")],
    ["Does", who.does.join(", ")], ["Undergoes", who.undergoes.join(", ")],
    ["Owns", who.owns.join(", ")], ["Described as", who.described_as.join(", ")],
  ]));
  for (const line of document.querySelectorAll("line")) {
    line.setAttribute("opacity", line.dataset.ends.split(" ").includes(String(id)) ? 0.9 : 0.15);
  }
}

function network() {
  const ids = [...characters.keys()].sort((a, b) => characters[b].quotations - characters[a].quotations).slice(0, MOST_IN_NETWORK);
  const at = (id, radius) => [Math.cos, Math.sin].map((side) => radius * side((2 * Math.PI * ids.indexOf(id)) / ids.length));
  const most = Math.max(1, ...edges.map(([, , count]) => count));
  const lines = edges.filter(([a, b]) => ids.includes(a) && ids.includes(b)).map(([a, b, count]) => {
    const [[x1, y1], [x2, y2]] = [at(a, 200), at(b, 200)];
    return shape("line", { x1, y1, x2, y2, stroke: COLOURS[0], "stroke-width": 0.5 + 9 * Math.sqrt(count / most), "data-ends": `${a} ${b}` },
      shape("title", {}, `${characters[a].name} to ${characters[b].name}: ${count}`));
  });
  const nodes = ids.map((id) => {
    const [[cx, cy], [x, y]] = [at(id, 200), at(id, 224)], { name, mentions } = characters[id];
    const node = shape("g", { tabindex: 0, role: "button", cursor: "pointer" },
      shape("circle", { cx, cy, r: 4 + 14 * Math.sqrt(mentions / characters[0].mentions), fill: COLOURS[1] }),
      shape("text", { x, y: y + 5, fill: "currentColor", "text-anchor": Math.abs(x) < 1 ? "middle" : x < 0 ? "end" : "start" }, name.slice(0, 22)));
    node.onclick = node.onfocus = () => introduce(id);
    return node;
  });
  return shape("svg", { viewBox: "-400 -250 800 500", "font-size": 14 }, ...lines, ...nodes);
}

function presence() {
  const shown = [...chapters.keys()].filter((number) => characters.some((who) => who.presence[number]));
  const most = characters.reduce((high, who) => Math.max(high, ...Object.values(who.presence)), 1);
  const rows = characters.slice(0, MOST_IN_TABLE).map((who, id) => make("tr", {},
    make("th", {}, button(who.name, () => introduce(id))), ...shown.map((number) => {
      const count = who.presence[number] || 0, cell = make("td", { title: `${chapters[number]}: ${count} mentions` });
      cell.style.background = `color-mix(in srgb, ${COLOURS[0]} ${100 * Math.sqrt(count / most)}%, transparent)`;
      return cell;
    })));
  return make("table", { className: "presence" }, make("tr", {}, make("th"), ...shown.map((n) => make("th", { title: chapters[n] }, n))), ...rows);
}

document.getElementById("network").append(characters.length ? network() : "No character was found.");
document.getElementById("presence").append(presence());
if (characters.length) introduce(0);
