// What the page says of the folder as a whole: files left out, and text that only the labels keep.
function note(id, title, items) {
  $(id).hidden = !items.length;
  $(id).firstChild.textContent = `${title} (${items.length})`;
  items.forEach((parts) => $(id).lastChild.append(make("li", {}, ...parts)));
}

function dropButton(name, label, cost) {
  return button(label, () => confirm(`${cost} This cannot be undone.`) && inTurn(async () => {
    await askAbout(name, "Dropping…", "/drop", {});
    setTimeout(() => location.reload());
  }));
}

note("left-out", "Left out", DATA.leftOut.map((cause) => [cause]));
note("old-text", "Labels that keep text which is no longer in your files", [
  ...DATA.outdated.map((name) => [
    `${name} has changed. `,
    dropButton(name, "Drop the old text", "Only the labels on phrases that are still there will stay."),
  ]),
  ...DATA.orphans.map(([name, opening]) => [
    `${name} is gone. It began “${opening}”. `,
    dropButton(name, "Drop the text and its labels", `The labels of ${name} will be deleted.`),
  ]),
]);
