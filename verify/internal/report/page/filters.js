function applyFilters() {
  const { cluster, severity, rule, text } = Object.fromEntries(new FormData(byId("filters")));
  const searchable = (item) => (item.textContent + (item.closest(".group")?.firstElementChild.textContent ?? "")).toLowerCase();
  // A change has no severity and no rule, so those two filters leave it alone.
  const passes = (item) => inCluster(item, cluster) && (!text || (item.searchable ??= searchable(item)).includes(text.toLowerCase())) &&
    (item.dataset.action || (!severity || item.dataset.severity === severity) && (!rule || item.dataset.rule === rule));
  for (const section of all(".filtered")) {
    const items = all(".item", section);
    items.forEach((item) => { item.hidden = !passes(item); });
    for (const group of all(".group", section)) {
      const left = all(".item:not([hidden])", group).length;
      group.hidden = left === 0;
      group.querySelector(".count").textContent = left;
      if (rule || text) group.open = true;
    }
    const shown = items.filter((item) => !item.hidden).length;
    section.querySelector(".shown").textContent = shown === items.length ? shown || "" : `${shown} of ${items.length}`;
    section.querySelector(".empty").hidden = shown > 0;
  }
}

function startGraph({ steps, graphs }) {
  const chooser = byId("graph-cluster");
  const clusterFilter = byId("filters")?.elements.cluster;
  const indexOf = (name) => [...clusterFilter?.options ?? []].find((option) => option.value && option.textContent === name)?.value ?? "";
  let graph;
  const draw = () => {
    const plan = graphs.find(({ cluster }) => cluster === chooser.value);
    graph = new Graph(plan, steps, indexOf(plan.cluster));
    byId("failure").hidden = !plan.failure;
    byId("failure").replaceChildren(...(plan.failure ? describeFailure(graph) : []));
    byId("graph-search").value = "";
  };
  chooser.append(...graphs.map(({ cluster }) => cluster).sort().map((name) => new Option(name, name)));
  chooser.value = graphs[0].cluster;
  chooser.hidden = graphs.length === 1;
  chooser.addEventListener("change", draw);
  clusterFilter?.addEventListener("input", () => {
    const plan = graphs.find(({ cluster }) => clusterFilter.value && indexOf(cluster) === clusterFilter.value);
    if (plan) chooser.value = plan.cluster;
    draw();
  });
  byId("graph-search").addEventListener("input", (event) => graph.search(event.target.value));
  byId("graph").addEventListener("click", (event) => event.target.closest(".node") || graph.select(null));
  document.addEventListener("keydown", (event) => event.key === "Escape" && graph.select(null));
  draw();
  new ResizeObserver(() => graph.drawEdges()).observe(byId("graph"));
}

if (byId("filters")) {
  byId("filters").addEventListener("input", applyFilters);
  // The fields are cleared only after the event.
  byId("filters").addEventListener("reset", () => setTimeout(applyFilters));
  byId("filters").addEventListener("submit", (event) => event.preventDefault());
  applyFilters();
}
if (byId("graph")) startGraph(JSON.parse(byId("data").textContent));
