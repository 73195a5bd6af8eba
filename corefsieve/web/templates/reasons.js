// The panel that says why. It chooses among sentences that the resolver wrote, and guesses nothing.
function exhibit(shown) {
  if (!shown.svg) return [make("h3", {}, shown.title), table(shown.header, shown.rows)];
  const src = "data:image/svg+xml," + encodeURIComponent(shown.svg);
  const tree = make("img", { className: "tree", alt: shown.title, src, title: "Click for full size" });
  tree.onclick = () => tree.classList.toggle("whole");
  return [make("div", { className: "scroll" }, tree)];
}

function heading(viewer, phrase) {
  const which = viewer.which(phrase), title = make("h2", {}, `“${viewer.pages.words(phrase)}”${which}`);
  return which ? [title, viewer.pages.inContext(phrase.start, phrase.end, 40)] : [title];
}

function aboutEmptyIt(viewer) {
  const { test, example, is_empty: isEmpty } = viewer.empty;
  const verdict = isEmpty ? "It refers to nothing" : "It points at the situation, and not at a phrase";
  return [
    ...heading(viewer, viewer.empty),
    make("p", {}, `${verdict}. It fits the pattern named “${test}”, as in: ${example}`),
  ];
}

function aboutMention(viewer) {
  const { attributes, decisions } = viewer.data.mentions[viewer.picked];
  const ask = button("Why not another phrase?", () => {
    viewer.asking = true;
    ask.textContent = "Now choose the other phrase";
    viewer.text.querySelector('[tabindex="0"]')?.focus({ preventScroll: true });
  });
  const soFar = decisions.filter(({ sieve }) => viewer.hasRun(sieve));
  const decisive = soFar.filter((each) => each.kind);
  const others = soFar.filter((each) => !each.kind).flatMap((each) => aboutDecision(viewer, each));
  const none = decisions.length ? "No sieve so far has had a candidate for it." : "No sieve had a candidate for it.";
  return [
    ...heading(viewer, viewer.data.mentions[viewer.picked]), ask, ...aboutPair(viewer),
    ...(soFar.length ? [] : [make("p", {}, none)]),
    ...decisive.flatMap((each) => aboutDecision(viewer, each)),
    ...(others.length ? [make("details", { open: !decisive.length }, make("summary", {}, "Sieves that made no link"), ...others)] : []),
    make("h3", {}, "Attributes"), table(["Attribute", "Value", "From"], attributes),
  ];
}

function aboutDecision(viewer, { sieve, table: weights, antecedents, kind, confidence, candidates, exhibits }) {
  const { data } = viewer;
  const found = antecedents.map((id) => viewer.quoted(id)).join(" + ");
  const outcome = kind ? `${found} (${kind}, confidence ${confidence.toFixed(2)})` : "no link";
  const cut = data.brief ? " In a long text, only the first candidates are kept." : "";
  const rows = candidates.map(({ mention, verdict, score, hook_score, probability, constraint, factors }, place) => {
    const words = viewer.words(mention) + viewer.which(data.mentions[mention]);
    if (probability !== undefined) return [words, verdict, `${(100 * probability).toFixed(1)}%`, "the model's probability"];
    const isNews = candidates.findIndex((other) => other.constraint === constraint) === place;
    const why = constraint ? constraint + (isNews ? `: ${data.constraints[constraint]}` : "")
      : aboutFactors(factors || {}, data.glosses[weights] || {});
    const hook = hook_score === undefined ? "" : ` (re-ranker ${hook_score.toFixed(2)})`;
    return [words, verdict, score === undefined ? "" : Math.round(score) + hook, why];
  });
  return [
    make("h3", {}, `${sieve}: ${outcome}`),
    make("p", { className: "soft" }, data.sieves[sieve] + cut),
    ...(rows.length ? [table(["Candidate", "Verdict", "Score", "Why"], rows, candidates.map((c) => `candidate ${c.verdict}`))] : []),
    ...exhibits.flatMap(exhibit),
  ];
}

function aboutFactors(factors, glosses) {
  const points = Object.entries(factors).map(([name, n]) => [name, `${n > 0 ? "+" : ""}${Math.round(n)}`]);
  if (!points.length) return "";
  return make("details", {}, make("summary", {}, points.slice(0, 3).map((pair) => pair.join(" ")).join(", ")),
    ...points.map(([name, n]) => make("p", { className: "soft" }, `${n} ${glosses[name] || name}`)));
}

function aboutPair(viewer) {
  if (viewer.other === null) return [];
  const lines = whyNot(viewer, viewer.picked, viewer.other).map((line) => make("p", {}, line));
  return [make("div", { className: "pair" }, make("h3", {}, `Why not ${viewer.quoted(viewer.other)}?`), ...lines)];
}

function whyNot(viewer, one, other) {
  const { mentions, reasons } = viewer.data;
  if (one === other) return ["That is the same phrase."];
  if (viewer.numbers.has(one) && viewer.numbers.get(one) === viewer.numbers.get(other)) return ["They are in one cluster."];
  if (viewer.entity(one) === viewer.entity(other)) return [one, other].map((id) => mentions[id].unreported).filter(Boolean);
  const [earlier, later] = [one, other].sort((a, b) => a - b);
  const answer = mentions[later].apart?.[later - earlier - 1];
  if (viewer.isFinal && answer?.length) return answer.map((place) => reasons[place]);
  const recorded = [[one, other], [other, one]].flatMap(([anaphor, wanted]) =>
    mentions[anaphor].decisions.filter(({ sieve }) => viewer.hasRun(sieve))
      .flatMap(({ candidates }) => candidates.find(({ mention }) => mention === wanted)?.says ?? []));
  if (recorded.length) return recorded;
  if (!viewer.isFinal) return ["No sieve so far has offered one for the other."];
  return ["This page keeps too little of a long text to say. Ask with: corefsieve explain --mention … --why-not …"];
}
