// Joins the page's parts, and sends keys and clicks to them.
function draw() {
  const { doc } = view, focused = document.activeElement;
  drawText();
  drawQuestion();
  drawPicked();
  drawType();
  $("undo").disabled = !doc.undo;
  $("redo").disabled = !doc.redo;
  $("done").checked = doc.status === "done";
  $("document").value = doc.name;
  $("document").selectedOptions[0].text = `${doc.name} (${doc.status})`;
  if (!focused.isConnected || focused.disabled) resume();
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
  // At once, or the letters that follow would wait in line as commands.
  if (key === "t" && (turns.waiting || !$("typing").hidden)) startTyping();
  else inTurn(() => press(event));
};

let isTyped = false;
$("type").oninput = () => (isTyped = true);
$("type").onkeydown = (event) => {
  if (event.isComposing || !["Enter", "Escape"].includes(event.key)) return;
  isTyped &&= event.key === "Enter";
  resume();
};
$("type").onblur = ({ target: { value } }) => {
  if (document.activeElement === $("type")) return;  // only the window has lost the focus
  inTurn(isTyped ? () => edit("type", { span: view.picked, type: value }) : drawType);
  isTyped = false;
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
  const show = (...parts) => Object.assign($("learnt"), { hidden: false }).replaceChildren(...parts);
  $("adapt").disabled = true;
  resume();
  const bar = make("progress", { max: 100, ariaLabel: "Learning" });
  const watch = (stop) => ask(`/progress?stop=${stop}`, {}).then(({ percent }) => (bar.value = percent), () => {});
  const stop = button("Stop", () => watch(true).then(() => (stop.textContent = "Stopping…")));
  const timer = setInterval(watch, 1000, false);
  show(bar, " Learning. This can take some minutes, and you can go on working. ", stop);
  try {
    const { summary, lessons, scheme } = await ask(`/adapt?reranker=${$("reranker").value}`, {});
    const use = scheme ? `Documents that you have not touched now use ${scheme}.` : "The scheme stays as it is.";
    const list = make("ul", {}, ...(scheme ? lessons : []).map((lesson) => make("li", {}, lesson)));
    show(make("h2", {}, "What was learnt"), make("p", {}, summary), list, make("p", {}, use));
    if (scheme) inTurn(() => view.doc.status === "new" && openDocument(view.doc.name));
  } catch (error) {
    show(make("p", { className: "off" }, error.message));
  }
  clearInterval(timer);
  $("adapt").disabled = false;
}

$("document").append(...DATA.documents.map(([name, status]) => new Option(`${name} (${status})`, name)));
$("document").onchange = ({ target: { value } }) => {
  resume();
  inTurn(() => openDocument(value));
};
$("unsaved").lastChild.onclick = () => {
  $("unsaved").hidden = true;
  $("unsaved").firstChild.replaceChildren();
  resume();
};
addEventListener("beforeunload", (event) => turns.waiting && $("status").textContent === "Saving…" && event.preventDefault());
$("undo").onclick = () => inTurn(() => edit("undo"));
$("redo").onclick = () => inTurn(() => edit("redo"));
$("done").onchange = ({ target: { checked } }) => inTurn(() => edit(checked ? "done" : "reopen"));
$("adapt").onclick = () => inTurn(() => void learn());
const named = DATA.documents.find(([name]) => `#${encodeURIComponent(name)}` === location.hash);
const first = named || DATA.documents.find(([, status]) => status !== "done") || DATA.documents[0];
if (first) inTurn(() => openDocument(first[0]));
else tell("The folder holds no text now.", true);
resume();
