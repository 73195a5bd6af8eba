// Asks the service for explanations, and shows them side by side.
const CHOICES = ["scheme", "algorithm", "compare"];
let state, shownText = location.hash ? null : EXAMPLE, latest = 0;

function say(message, className = "soft") {
  Object.assign(field("status"), { textContent: message, className });
}

async function ask(algorithm) {
  const headers = { "Content-Type": "application/json" };
  if (field("token").value) headers.Authorization = `Bearer ${field("token").value}`;
  const body = JSON.stringify(requestFor(state, algorithm));
  const answer = await fetch("explain", { method: "POST", headers, body }).catch(() => {
    throw new Error("The service did not answer. Is it still running?");
  });
  const data = await answer.json().catch(() => ({}));
  if (answer.ok) return [algorithm, data];
  if (answer.status === 401) field("token-label").hidden = false;
  const isTooLong = answer.status === 413 || /^text: .*at most/.test(data.detail);
  throw new Error(answer.status === 401 ? "This service needs its token."
    : isTooLong ? "This text is too long for the playground. Try: corefsieve explain FILE -o page.html"
    : `That could not be resolved: ${data.detail || `the service answered with status ${answer.status}`}`);
}

function show(answers) {
  let following = true;
  const follow = (leader) => {
    if (following || leader.place === state.pick) return;
    following = true;
    state.pick = leader.place;
    viewers.filter((viewer) => viewer !== leader).forEach((viewer) => (viewer.place = state.pick));
    following = false;
    writeAddress(state, false);
  };
  const sections = answers.map(([algorithm]) => make("section", {}, make("h2", { hidden: answers.length < 2 }, algorithm)));
  const viewers = answers.map(([, data], place) => new Viewer(sections[place], data, follow));
  const { mentions, text } = answers[0][1];
  const pronoun = text.length < PAGE_LETTERS && mentions.findLast((m) => m.attributes[0][1].startsWith("pronoun") && m.decisions.length);
  viewers.forEach((viewer, place) => {
    if (viewers.length > 1) viewer.compareWith(viewers[1 - place]);
    viewer.place = state.pick || (pronoun ? `${pronoun.start}:${pronoun.end}` : "");
  });
  following = false;
  field("results").replaceChildren(...sections);
  // A new setting leaves the window at its switch.
  viewers.forEach((viewer, place) => viewer.scrollToPick(!place && text !== shownText));
  shownText = text;
  say(viewers.some(({ disputed }) => disputed.size) ? "≠ marks the pronouns on which the two disagree." : "");
}

async function run() {
  const turn = ++latest;
  say("Resolving…");
  try {
    const answers = await Promise.all([state.algorithm, state.compare].filter((name) => name !== "nothing").map(ask));
    if (turn === latest) show(answers);
  } catch (error) {
    if (turn !== latest) return;
    field("results").replaceChildren();
    say(error.message, "error");
  }
}

function takeStep() {
  if (state.text !== field("text").value) Object.assign(state, { text: field("text").value, pick: "" });
  writeAddress(state, true);
  return run();
}

const algorithms = ["default", ...Object.keys(DATA.algorithms)];
[Object.keys(DATA.schemes), algorithms, ["nothing", ...algorithms]].forEach((names, place) => {
  const id = CHOICES[place];
  field(id).append(...names.map((name) => new Option(name)));
  field(id).onchange = () => {
    state[id] = field(id).value;
    showSwitches(state, takeStep);
    takeStep();
  };
});
field("form").onsubmit = (event) => {
  event.preventDefault();
  takeStep();
};
field("text").onkeydown = (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) takeStep();
};
field("share").onclick = () => {
  const resolved = state.text === field("text").value ? writeAddress(state, false) : takeStep();
  const copied = (navigator.clipboard?.writeText(location.href) ?? Promise.reject())
    .then(() => "Link copied.", () => "Copy the link from the address bar.");
  Promise.all([copied, resolved]).then(([message]) => field("status").className === "error" || say(message));
};
window.onhashchange = () => {
  state = readAddress();
  for (const id of ["text", ...CHOICES]) field(id).value = state[id];
  showSwitches(state, takeStep);
  run();
};
window.onhashchange();
