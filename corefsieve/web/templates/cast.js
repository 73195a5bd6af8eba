// Every count is the length of a list of passages, and a click on it shows that list.
const MOST_IN_NETWORK = 20, MOST_IN_TABLE = 200, MOST_IN_ROW = 8, AT_ONCE = 50, AROUND = 90;
const PARTS = { does: "Does", undergoes: "Undergoes", owns: "Owns", described_as: "Described as" };
const { characters, chapters } = DATA, letters = Array.from(DATA.text); // offsets count code points
const [about, shown] = ["about", "passages"].map((id) => document.getElementById(id));
const words = (start, end) => letters.slice(Math.max(0, start), end).join("");
const inOrder = (passages) => passages.sort((a, b) => a.start - b.start);
for (const who of characters) {
  for (const part of ["appears", "says", ...Object.keys(PARTS)]) {
    who[part] = inOrder(who[part].map(([start, end, chapter, to]) => ({ who, start, end, chapter, to: characters[to] })));
  }
}

function passage({ who, start, end, chapter, to }) {
  const text = make("blockquote"), read = (reach) => text.replaceChildren(
    `…${words(start - reach, start)}`, make("mark", {}, words(start, end)), `${words(end, end + reach)}…`);
  let reach = AROUND;
  read(reach);
  return make("li", {}, make("span", { className: "soft" },
    `${chapters.length > 1 ? `${chapters[chapter]} · ` : ""}offset ${start} · ${who.name}${to ? ` to ${to.name}` : ""} `,
    button("more text", () => read((reach *= 4)), { className: "link" })), text);
}

function show(title, passages, isAsked = true) {
  const list = make("ol"), more = button("Show more", () => {
    list.append(...passages.slice(list.children.length, list.children.length + AT_ONCE).map(passage));
    more.hidden = list.children.length === passages.length;
  });
  shown.replaceChildren(make("h3", {}, `${title} (${passages.length})`), list, more);
  more.click();
  const pane = shown.parentNode;
  pane.scrollTop = isAsked ? shown.offsetTop : 0;
  if (isAsked) shown.focus({ preventScroll: true });
}

function light(...ends) {
  for (const tie of document.querySelectorAll(".tie")) tie.classList.toggle("lit", ends.length > 0 && ends.every((who) => tie.ends.includes(who)));
  for (const node of document.querySelectorAll(".node")) node.classList.toggle("lit", ends.includes(node.who));
}

// One link for each group of passages, the largest first.
function links(title, passages, key) {
  const groups = [...Map.groupBy(passages, key)].sort((a, b) => b[1].length - a[1].length);
  const all = groups.flatMap(([name, own]) => [button(`${name.name ?? name} (${own.length})`, () => show(`${title}: ${name.name ?? name}`, own), { className: "link" }), " "]);
  const rest = button(`and ${groups.length - MOST_IN_ROW} more`, () => {
    rest.replaceWith(...all.slice(2 * MOST_IN_ROW));
    all[2 * MOST_IN_ROW].focus();
  }, { className: "link" });
  return make("span", {}, ...all.slice(0, 2 * MOST_IN_ROW), groups.length > MOST_IN_ROW ? rest : "");
}

function introduce(who) {
  const spelt = ({ start, end }) => words(start, end).toLowerCase();
  const rows = [
    ["Names", who.aliases.join(", ")], ["Gender", who.gender],
    ["Counts", links(who.name, [...who.appears, ...who.says], (each) => (who.says.includes(each) ? "quotations" : "mentions"))],
    ["Chapters", links(who.name, who.appears, (each) => `chapter ${each.chapter}`)],
    ["Speaks to", links(`${who.name} speaks to`, who.says.filter((each) => each.to), (each) => each.to)],
    ...Object.entries(PARTS).map(([part, name]) => [name, links(`${who.name}, ${name.toLowerCase()}`, who[part], spelt)]),
  ];
  about.replaceChildren(make("h2", {}, who.name), table([], rows));
  show(`${who.name}: mentions`, who.appears, false);
  light(who);
}

// For passages that belong to no one character.
function showAlone(title, passages, ...ends) {
  about.replaceChildren();
  show(title, inOrder(passages));
  light(...ends);
}

function shape(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  Object.entries(attributes).forEach(([name, value]) => node.setAttribute(name, value));
  node.append(...children);
  return node;
}

// The most talkative stand on the two sides of an oval, each on a line of their own, so that no labels meet.
function network() {
  const talkers = characters.toSorted((a, b) => b.says.length - a.says.length).slice(0, MOST_IN_NETWORK);
  const rows = Math.ceil(talkers.length / 2), step = Math.min(90, 460 / rows);
  const at = talkers.map((_, place) => {
    const row = Math.floor(place / 2), fromMiddle = (row % 2 ? -1 : 1) * Math.ceil(row / 2) + (rows % 2 ? 0 : 0.5);
    return [(place % 2 ? 1 : -1) * 150 * Math.sqrt(1 - (fromMiddle / (rows / 2 + 0.2)) ** 2), fromMiddle * step];
  });
  const talks = talkers.flatMap((one, a) => talkers.slice(0, a).map((other, b) =>
    [a, b, [...one.says.filter(({ to }) => to === other), ...other.says.filter(({ to }) => to === one)]]))
    .filter((talk) => talk[2].length).sort((a, b) => a[2].length - b[2].length);
  const ties = talks.map(([a, b, said]) => {
    const ends = [talkers[b], talkers[a]], title = `${ends[0].name} and ${ends[1].name}: quotations`;
    const bend = at[a].map((value, axis) => (value + at[b][axis]) * (axis ? 0.4 : 0.1)); // clear of those between
    const line = (width) => shape("path", { d: `M${at[a]} Q${bend} ${at[b]}`, "stroke-width": width });
    const tie = shape("g", { class: "tie" }, shape("title", {}, `${title} (${said.length})`), line(8), line(1 + 9 * Math.sqrt(said.length / talks.at(-1)[2].length)));
    return Object.assign(tie, { ends, onclick: () => showAlone(title, said, ...ends) });
  });
  const nodes = talkers.map((who, place) => {
    const [cx, cy] = at[place], r = 5 + 11 * Math.sqrt(who.appears.length / characters[0].appears.length);
    const label = who.name.length > 20 ? `${who.name.slice(0, 19)}…` : who.name, side = Math.sign(cx);
    const node = shape("g", { class: "node", tabindex: 0, role: "button" }, shape("title", {}, who.name), shape("circle", { cx, cy, r }),
      shape("text", { x: cx + side * (r + 5), y: cy + 6, "text-anchor": side < 0 ? "end" : "start" }, label));
    return Object.assign(node, { who, onclick: () => introduce(who), onkeydown: ({ key }) => (key === "Enter" || key === " " ? introduce(who) ?? false : true) });
  });
  return shape("svg", { viewBox: `-350 ${(-rows * step) / 2} 700 ${rows * step}` }, ...ties, ...nodes);
}

function presence() {
  const inChapters = characters.map((who) => Map.groupBy(who.appears, (each) => each.chapter));
  const numbers = [...chapters.keys()].filter((number) => inChapters.some((own) => own.has(number)));
  const most = inChapters.reduce((high, own) => Math.max(high, ...[...own.values()].map((each) => each.length)), 1);
  const heads = numbers.map((number) => make("th", {}, button(number, () =>
    showAlone(`${chapters[number]}: mentions`, inChapters.flatMap((own) => own.get(number) ?? [])), { className: "link", title: chapters[number] })));
  const rows = characters.slice(0, MOST_IN_TABLE).map((who, id) => make("tr", {},
    make("th", {}, button(who.name, () => introduce(who), { className: "link" })), ...numbers.map((number) => {
      const own = inChapters[id].get(number) ?? [], title = `${who.name}: ${chapters[number]}`;
      const cell = make("td", { title: `${title} (${own.length})`, onclick: () => { introduce(who); show(title, own); } });
      cell.style.background = `color-mix(in srgb, var(--tie) ${100 * Math.sqrt(own.length / most)}%, transparent)`;
      return cell;
    })));
  return make("table", { className: "presence" }, make("tr", {}, make("th"), ...heads), ...rows);
}

document.getElementById("network").append(characters.length ? network() : "No character was found.");
document.getElementById("presence").append(presence());
if (characters.length) introduce(characters[0]);
