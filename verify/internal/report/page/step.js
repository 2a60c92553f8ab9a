// What stands behind each step's Ready, as the legend and the side panel say it.
const signals = new Map([
  ["gated", "A gate judges its resources"],
  ["built-in", "Flux's built-in checks cover it"],
  ["ungated", "Ungated: may be Ready too early"],
  ["applied", "Ready only means applied"],
  ["unknown", "Source or chart not at hand"],
]);

const titled = (title, entries) => (entries.length ? [element("h4", "", title), element("ul", "", ...entries.map((entry) => element("li", "", ...[entry].flat())))] : []);

function stepLink(graph, id) {
  const step = graph.steps.get(id);
  return step ? link(step.ambiguous ? `${step.namespace}/${step.name}` : step.name, () => graph.select(step)) : id;
}

function describeGraph(graph) {
  const steps = [...graph.steps.values()];
  const chain = graph.find(graph.plan.longestChain.steps ?? []);
  const used = groupBy(steps, (step) => step.signal);
  return [
    ...titled("What Ready means", [...signals].filter(([signal]) => used.has(signal)).map(([signal, text]) =>
      [element("span", `dot ${signal}`, text), element("span", "muted", ` (${used.get(signal).length})`)])),
    ...titled("Longest chain of timeouts", chain.length ? [
      link(`${duration(graph.plan.longestChain.seconds)} through ${count(chain.length, "step")}`, () => graph.light(new Set(chain))),
      element("small", "", chain.map((step) => step.name).join(" → ")),
    ] : []),
    ...titled("Reading the graph", [
      "Releases are round, Kustomizations square. A Kustomization and its only release are one round node.",
      "An arrow leads to what waits; one into a box holds for all in it.",
      steps.some((step) => step.races?.length) && "Selecting a node draws its needs that nothing waits for as dashed red arrows.",
      graph.dense ? "Point at a node to see its arrows, and select it to trace it." : "Select a node to trace it.",
    ].filter(Boolean).map((text) => element("span", "muted", text))),
  ];
}

function reasons(why) {
  const shown = element("small", "", why.slice(0, 2).join(", ") + (why.length > 2 ? ` and ${why.length - 2} more` : ""));
  shown.title = why.join("\n");
  return shown;
}

function describeStep(graph, step) {
  const waits = (list) => (list ?? []).map((wait) => [
    stepLink(graph, wait.id), wait.via && element("span", "muted", ` ${wait.via}`), reasons(wait.why ?? [])]);
  const kinds = (list) => (list?.length ? [list.join(", ")] : []);
  const reveal = (item) => () => {
    byId("filters").reset();
    item.closest("details").open = true;
    setTimeout(() => item.scrollIntoView({ block: "center" }));
  };
  const items = [...new Set(step.items)].map((item) => [
    element("span", `badge ${item.dataset.severity ?? item.dataset.action}`, item.dataset.severity ?? item.dataset.action), " ",
    link(item.dataset.rule ?? "show the change", reveal(item))]);
  const lines = (step.source ?? []).map((line) => element("div", line.number === step.line ? "at" : "",
    element("i", "", String(line.number)), line.hidden ? element("em", "", "not shown") : element("code", "", line.text)));
  return [
    element("h3", "", step.name, !step.host && link("Show all", () => graph.select(null))),
    element("p", "muted", `${step.kind} in ${step.namespace}${step.timeoutSeconds ? `, timeout ${duration(step.timeoutSeconds)}` : ""}`),
    element("p", `dot ${step.signal}`, signals.get(step.signal)),
    ...titled(step.wave ? "Never Ready" : "Never starts", step.stuck ? [step.stuck] : []),
    ...titled("In this report", items),
    ...titled("Starts after", waits(step.startsAfter)),
    ...titled("Needs, but does not wait for", waits(step.races)),
    ...titled("Gated", kinds(step.gated)),
    ...titled("Ungated", kinds(step.ungated)),
    ...titled("Exempt", kinds(step.exempt)),
    ...titled("Ready after", waits(step.readyAfter)),
    ...titled("Holds back", step.before.map((later) => stepLink(graph, later.id))),
    step.file && element("figure", "source", element("figcaption", "", step.line ? `${step.file}:${step.line}` : step.file), ...lines),
  ];
}

function describeFailure(graph) {
  const failure = graph.plan.failure;
  const outcome = (tone, what, { id, end, events, deleted, losesData, deletesUnknown }) => element("div", "outcome",
    element("p", "", element("span", `badge ${tone}`, end === "unnoticed" ? "goes unnoticed" : `${what}, then ${end}`), element("b", "", id)),
    element("ol", "", ...(events ?? []).map((event) => element("li", "", event))),
    deleted?.length > 0 && element("p", "", `Deletes ${deleted.join(", ")}`),
    deletesUnknown && element("p", "", "Deletes the objects of a chart or source that is not at hand"),
    losesData?.length > 0 && element("p", "loss", `Loses the data of ${losesData.join(", ")}`));
  const list = (tone, what, ids) => ids.length > 0 && element("div", "outcome", element("span", `badge ${tone}`, what),
    ...ids.flatMap((id, i) => [i > 0 && ", ", stepLink(graph, id)]));
  return [
    element("h2", "", `If ${graph.steps.get(failure.id)?.name ?? failure.id} never turns healthy`),
    outcome("error", "fails", failure),
    list("warning", "blocked", (failure.blocked ?? []).map((wait) => wait.id)),
    list("note", "starts regardless", failure.unaware ?? []),
    ...(failure.timedOut ?? []).map((other) => outcome("error", "times out", other)),
  ].filter(Boolean);
}

