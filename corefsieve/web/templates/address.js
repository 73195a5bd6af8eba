// The playground's state lives in the address, after the #, so that Back, reload and a link keep it.
const EXAMPLE = "Dr. Amara Okafor met the engineers at the bridge. They showed her a crack, and " +
  "she thanked them for their report. Okafor told Tom that he should close the bridge.";

function readAddress() {
  const query = new URLSearchParams(location.hash.slice(1));
  const oneOf = (name, known) => (known.includes(query.get(name)) ? query.get(name) : known[0]);
  const algorithms = ["default", ...Object.keys(DATA.algorithms)];
  const state = {
    text: query.get("text") ?? EXAMPLE,
    scheme: oneOf("scheme", Object.keys(DATA.schemes)),
    algorithm: oneOf("algorithm", algorithms),
    compare: oneOf("compare", ["nothing", ...algorithms]),
    without: new Set(query.getAll("without")),
    disable: new Set(query.getAll("disable")),
    weights: new Map(), // by "table.factor"
    pick: query.get("pick") || "",
  };
  const first = Object.keys(setupOf(state, state.algorithm).weights)[0];
  for (const [key, points] of query) {
    if (!key.startsWith("w.") || !Number.isFinite(Number(points))) continue;
    state.weights.set(key.slice(2).includes(".") ? key.slice(2) : `${first}.${key.slice(2)}`, Number(points));
  }
  return state;
}

function writeAddress(state, isNewStep) {
  const query = new URLSearchParams(["scheme", "algorithm", "compare", "text", "pick"].map((name) => [name, state[name]]));
  for (const name of ["without", "disable"]) state[name].forEach((value) => query.append(name, value));
  state.weights.forEach((points, key) => query.set(`w.${key}`, points));
  if (location.hash !== `#${query}`) history[isNewStep ? "pushState" : "replaceState"](null, "", `#${query}`);
}

function setupOf(state, algorithm) {
  return DATA.algorithms[algorithm] || DATA.schemes[state.scheme];
}
