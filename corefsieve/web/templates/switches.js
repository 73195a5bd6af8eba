// The boxes of sieves, constraints and weights. They show the state, and change it.
const field = (id) => document.getElementById(id);

function showSwitches(state, onChange) {
  const setup = setupOf(state, state.algorithm);
  const compared = state.compare === "nothing" ? [] : setupOf(state, state.compare).constraints;
  for (const [id, names] of [["without", setup.sieves], ["disable", [...new Set([...setup.constraints, ...compared])]]]) {
    const count = () => {
      const off = names.filter((name) => state[id].has(name));
      field(`${id}-off`).textContent = off.length ? ` (off: ${off.join(", ")})` : "";
    };
    field(id).replaceChildren(...names.map((name) => {
      const box = make("input", { type: "checkbox", name, checked: !state[id].has(name) });
      box.onchange = () => {
        state[id][box.checked ? "delete" : "add"](name);
        count();
        onChange();
      };
      return make("label", {}, box, ` ${name} `, make("span", { className: "soft" }, DATA.rules[name] || ""));
    }));
    count();
  }
  const tables = Object.keys(setup.weights), chosen = field("table").value;
  field("weights-box").hidden = !tables.length;
  field("table").replaceChildren(...tables.map((name) => new Option(name, name, false, name === chosen)));
  field("table").onchange = () => showWeights(state, onChange);
  field("reset").onclick = () => {
    state.weights.clear();
    showWeights(state, onChange);
    onChange();
  };
  showWeights(state, onChange);
}

function showWeights(state, onChange) {
  const name = field("table").value, weights = setupOf(state, state.algorithm).weights[name] || {};
  const count = () => (field("weights-changed").textContent = state.weights.size ? ` (${state.weights.size} changed)` : "");
  const heaviest = Object.entries(weights).sort((a, b) => Math.abs(b[1]) - Math.abs(a[1]));
  field("weights").replaceChildren(...heaviest.map(([factor, points]) => {
    const key = `${name}.${factor}`;
    const box = make("input", { type: "number", step: "any", name: factor, value: state.weights.get(key) ?? points });
    box.onchange = () => {
      if (box.value && box.valueAsNumber !== points) state.weights.set(key, box.valueAsNumber);
      else state.weights.delete(key);
      count();
      onChange();
    };
    return make("label", {}, box, ` ${factor} `, make("span", { className: "soft" }, DATA.glosses[name]?.[factor] || ""));
  }));
  count();
}

// The settings that apply to one algorithm. The rest stay in the state, for when they do again.
function requestFor(state, algorithm) {
  const setup = setupOf(state, algorithm), weights = {};
  for (const [key, points] of state.weights) {
    const [name, factor] = key.split(".");
    if (setup.weights[name]?.[factor] !== undefined) (weights[name] ??= {})[factor] = points;
  }
  return {
    text: state.text, scheme: state.scheme, algorithm, weights,
    without: setup.sieves.filter((name) => state.without.has(name)),
    disable: setup.constraints.filter((name) => state.disable.has(name)),
  };
}
