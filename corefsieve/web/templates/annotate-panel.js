// The question and the picked mention. Each lists its commands as [key, label, work].
function questionCommands() {
  const asked = question();
  if (!asked) return [];
  const reply = (action, other) => async () => {
    view.picked = null;
    await edit(action, { span: asked.anaphor, other });
    if (question()) reveal(question().anaphor);
  };
  const skip = () => {
    view.skipped.add(`${asked.anaphor}`);
    view.picked = null;
    reveal(question().anaphor);
    tell(view.skipped.size ? "" : "You have skipped every open question, so they are offered again.");
  };
  return [
    ["y", "Yes", reply("yes", asked.antecedent)],
    ["n", "No", reply("no", asked.antecedent)],
    ...asked.others.map((other, place) => [`${place + 1}`, `No: “${wordsOf(other)}”`, reply("move", other)]),
    ["x", "It refers to nothing", reply("delete")],
    ["k", "Skip", skip],
  ];
}

function pickedCommands() {
  const { picked: span, words, pending } = view;
  if (pending) return [["Enter", "This one", () => edit(pending.action, { span: pending.span, other: view.picked })]];
  if (words) {
    const resize = ["r", `Resize “${span && wordsOf(span)}” to it`, () => edit("resize", { span, other: chosenSpan() })];
    return [["a", "Add as a mention", () => edit("add", { span: chosenSpan() })], ...(span ? [resize] : [])];
  }
  const choose = ["w", "Choose words", chooseWords];
  if (!span) return [choose];
  const begin = (action) => () => {
    view.pending = { action, span };
    draw();
  };
  return [
    ["m", "Move to another entity", begin("move")],
    ["g", "Merge its entity with another", begin("merge")],
    ["e", "Make it a new entity", () => edit("detach", { span })],
    ["s", "Split its entity from here on", () => edit("split", { span })],
    ["d", "Delete", () => edit("delete", { span })],
    ["t", "Set the type", startTyping],
    ["[", "Start earlier", () => nudge(0, -1)], ["]", "Start later", () => nudge(0, 1)],
    ["{", "End earlier", () => nudge(1, -1)], ["}", "End later", () => nudge(1, 1)],
    choose,
  ];
}

function commandRow(commands) {
  const buttons = commands.map(([key, label, work]) => button(`${label} (${key})`, () => inTurn(work)));
  return make("div", { className: "row" }, ...buttons);
}

function drawQuestion() {
  const asked = question();
  if (!asked) return $("question").replaceChildren(make("h2", {}, "No questions are left"));
  const chance = Math.round(100 * (asked.is_linked ? asked.sureness : 1 - asked.sureness));
  const verdict = `They are ${asked.is_linked ? "" : "not "}linked now. We put the chance of a yes at ${chance}%. `;
  $("question").replaceChildren(
    make("h2", {}, `Does “${wordsOf(asked.anaphor)}” mean “${wordsOf(asked.antecedent)}”?`),
    view.pages.inContext(...asked.antecedent, 130), view.pages.inContext(...asked.anaphor, 130),
    make("p", { className: "soft" }, verdict, asked.reason, ` ${view.doc.questions.length} to review, the least sure first.`),
    commandRow(questionCommands()));
}

function startTyping() {
  $("typing").hidden = false;
  $("type").focus();
  $("type").select();
}

function drawType() {
  if (document.activeElement === $("type")) return;
  const { picked, words, pending, doc } = view;
  $("typing").hidden = !picked || Boolean(words || pending);
  $("type").value = doc.types[entityOf(picked)] ?? "";
  $("types").replaceChildren(...[...new Set([...DATA.types, ...doc.types])].map((name) => new Option(name)));
}

function drawPicked() {
  const { picked, words, pending, doc } = view, entity = entityOf(picked);
  let title = picked ? `“${wordsOf(picked)}”, one of ${doc.entities[entity].length} in entity ${entity}` : "Pick a mention";
  if (words) title = `Chosen: “${wordsOf(chosenSpan())}”`;
  if (pending) title = `Pick a mention of the entity that “${wordsOf(pending.span)}” belongs to`;
  const overlapping = picked && !words ? mentions().filter((span) => span[0] < picked[1] && picked[0] < span[1] && !same(span, picked)) : [];
  $("picked").replaceChildren(
    make("h2", {}, title), commandRow(pickedCommands()),
    make("div", { className: "row" }, ...overlapping.map((span) => button(`Nested: ${wordsOf(span)}`, () => choose(span)))));
}

function choose(span) {
  inTurn(() => (view.pending ? edit(view.pending.action, { span: view.pending.span, other: span }) : pick(span)));
}
