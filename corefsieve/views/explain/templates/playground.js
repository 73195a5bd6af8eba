// The form's state lives in the address, after the #, so that a link shares it.

const EXAMPLE = "Dr. Amara Okafor met the engineers at the bridge. They showed her a crack, and " +
  "she thanked them for their report. Okafor told Tom that he should close the bridge.";
const field = (id) => document.getElementById(id);
let latest = 0;

function readAddress() {
  const query = new URLSearchParams(location.hash.slice(1));
  field("text").value = query.get("text") ?? EXAMPLE;
  for (const id of ["scheme", "algorithm", "compare"]) {
    field(id).value = query.get(id);
    if (field(id).selectedIndex < 0) field(id).selectedIndex = 0;
  }
  showSwitches(query);
}

function showSwitches(query = new URLSearchParams()) {
  const algorithm = field("algorithm").value;
  const setup = DATA.algorithms[algorithm] || DATA.schemes[field("scheme").value];
  for (const [id, names] of [["without", setup.sieves], ["disable", setup.constraints]]) {
    field(id).replaceChildren(...names.map((name) => make("label", { title: DATA.rules[name] || "" },
      make("input", { type: "checkbox", name, checked: !query.getAll(id).includes(name) }), ` ${name}`)));
  }
  field("weights").dataset.table = setup.table;
  field("weights-box").hidden = !setup.table;
  field("weights").replaceChildren(...Object.entries(setup.weights).map(([name, points]) => make("label", {},
    make("input", { type: "number", step: "any", name, defaultValue: points, value: query.get(`w.${name}`) ?? points }),
    ` ${name}`)));
}

function settings() {
  const inputs = (id) => [...field(id).querySelectorAll("input")];
  const off = (id) => inputs(id).filter((box) => !box.checked).map((box) => box.name);
  const changed = inputs("weights").filter((box) => box.value && box.value !== box.defaultValue);
  const weights = Object.fromEntries(changed.map((box) => [box.name, box.valueAsNumber]));
  return { without: off("without"), disable: off("disable"), weights };
}

function writeAddress({ without, disable, weights }) {
  const query = new URLSearchParams(["scheme", "algorithm", "compare", "text"].map((id) => [id, field(id).value]));
  without.forEach((name) => query.append("without", name));
  disable.forEach((name) => query.append("disable", name));
  Object.entries(weights).forEach(([name, points]) => query.set(`w.${name}`, points));
  history.replaceState(null, "", `#${query}`);
}

function say(message, className = "soft") {
  Object.assign(field("status"), { textContent: message, className });
}

async function ask(algorithm, changes) {
  const headers = { "Content-Type": "application/json" };
  if (field("token").value) headers.Authorization = `Bearer ${field("token").value}`;
  const body = { text: field("text").value, scheme: field("scheme").value, algorithm, ...changes };
  const answer = await fetch("explain", { method: "POST", headers, body: JSON.stringify(body) });
  if (answer.status === 401) field("token-label").hidden = false;
  const data = await answer.json();
  if (!answer.ok) throw new Error(answer.status === 401 ? "This service needs its token." : data.detail);
  return [algorithm, data];
}

async function run() {
  const turn = ++latest, { without, disable, weights } = settings();
  writeAddress({ without, disable, weights });
  say("Resolving…");
  try {
    const tables = Object.keys(weights).length ? { [field("weights").dataset.table]: weights } : {};
    const answers = [await ask(field("algorithm").value, { without, disable, weights: tables })];
    if (field("compare").value !== "nothing") answers.push(await ask(field("compare").value, {}));
    if (turn !== latest) return;
    field("results").replaceChildren(...answers.map(([algorithm, data]) => {
      const section = make("section", {}, make("h2", { hidden: answers.length < 2 }, algorithm));
      const viewer = new Viewer(section, data);
      const pronoun = data.mentions.findLast((m) => m.attributes[0][1].startsWith("pronoun") && m.decisions.length);
      if (pronoun && viewer.pages.length < 3) viewer.reveal(pronoun.id);
      return section;
    }));
    say("");
  } catch (error) {
    if (turn === latest) say(error.message, "error");
  }
}

const algorithms = ["default", ...Object.keys(DATA.algorithms)];
for (const [id, names] of [["scheme", Object.keys(DATA.schemes)], ["algorithm", algorithms], ["compare", ["nothing", ...algorithms]]]) {
  field(id).append(...names.map((name) => new Option(name)));
}
field("form").onsubmit = (event) => {
  event.preventDefault();
  run();
};
field("form").onchange = ({ target }) => {
  if (["scheme", "algorithm"].includes(target.id)) showSwitches();
  if (target.id !== "text") run();
};
field("text").onkeydown = (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) run();
};
field("share").onclick = async () => {
  writeAddress(settings());
  try {
    await navigator.clipboard.writeText(location.href);
    say("Link copied.");
  } catch {
    say("Copy the link from the address bar.");
  }
};
window.onhashchange = () => {
  readAddress();
  run();
};
window.onhashchange();
