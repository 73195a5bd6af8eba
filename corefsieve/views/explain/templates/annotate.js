// Joins the page's parts, and sends keys and clicks to them.
function draw() {
  const { doc } = view, hadFocus = document.querySelector(".reason").contains(document.activeElement);
  drawText();
  drawQuestion();
  drawPicked();
  $("undo").disabled = !doc.undo;
  $("redo").disabled = !doc.redo;
  $("done").checked = doc.status === "done";
  $("document").selectedOptions[0].text = `${doc.name} (${doc.status})`;
  if (hadFocus) $("text").focus({ preventScroll: true });
}

function press(event) {
  const { key } = event, direction = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 }[key];
  if (direction) return step(direction, event);
  if (key.startsWith("Page")) return view.pages.turnTo(view.pages.page + (key === "PageUp" ? -1 : 1));
  if ("uUzZ".includes(key)) return edit(event.shiftKey || key === "U" ? "redo" : "undo");
  if (key === "Escape") {
    Object.assign(view, { picked: null, words: null, pending: null });
    return draw();
  }
  const commands = [...pickedCommands(), ...questionCommands()];
  const command = commands.find(([own]) => own === (key === "Delete" ? "d" : key));
  return command ? command[2]() : tell(`“${key}” does nothing now. The buttons show the keys that do.`);
}

document.onkeydown = (event) => {
  const { key, target } = event, isShortcut = event.ctrlKey || event.metaKey;
  if (target.matches("input:not([type=checkbox]), select") || (isShortcut && !event.altKey && !"zZ".includes(key))) return;
  const isOurs = /^(\S|Arrow.*|Page.*|Escape|Delete)$/.test(key) || (key === "Enter" && !target.matches("button, summary"));
  if (!isOurs || !view.doc || (event.altKey && key.startsWith("Arrow"))) return;
  event.preventDefault();
  inTurn(() => press(event));
};

$("text").onclick = (event) => {
  const words = draggedWords(), node = event.target.closest(".mention");
  if (words) {
    Object.assign(view, { words, pending: null });
    getSelection().removeAllRanges();
    draw();
  } else if (node) choose(node.dataset.span.split(",").map(Number));
};

async function learn() {
  $("adapt").disabled = true;
  tell("Learning. This can take a few minutes, and you can go on working.");
  try {
    const { summary, lessons, scheme } = await ask("/adapt", {});
    const use = scheme ? `Documents that you have not touched now use ${scheme}.` : "The scheme stays as it is.";
    const list = make("ul", {}, ...lessons.map((lesson) => make("li", {}, lesson)));
    $("learnt").replaceChildren(make("h2", {}, "What was learnt"), make("p", {}, summary), list, make("p", {}, use));
    $("learnt").hidden = false;
    tell("");
    if (view.doc.status === "new") inTurn(() => openDocument(view.doc.name));
  } catch (error) {
    tell(error.message, true);
  }
  $("adapt").disabled = false;
}

$("document").append(...DATA.documents.map(([name, status]) => new Option(`${name} (${status})`, name)));
$("document").onchange = ({ target: { value } }) => inTurn(() => openDocument(value).catch((error) => {
  if (view.doc) $("document").value = view.doc.name;
  throw error;
}));
$("undo").onclick = () => inTurn(() => edit("undo"));
$("redo").onclick = () => inTurn(() => edit("redo"));
$("done").onchange = ({ target: { checked } }) => inTurn(() => edit(checked ? "done" : "reopen"));
$("adapt").onclick = () => inTurn(() => void learn());
const named = DATA.documents.find(([name]) => `#${encodeURIComponent(name)}` === location.hash);
inTurn(() => openDocument((named || DATA.documents.find(([, status]) => status !== "done") || DATA.documents[0])[0]));
$("text").focus({ preventScroll: true });
