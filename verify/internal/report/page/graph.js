// Graph draws one cluster as rows of waves. The browser lays out and wraps the nodes, so names keep
// their size however many there are; the edges are then drawn between the places that they got.
class Graph {
  constructor(plan, pool, clusterIndex) {
    this.plan = plan;
    this.steps = new Map(plan.steps.map((index) => [pool[index].id, { ...pool[index], after: [], before: [], items: [] }]));
    const names = groupBy(this.steps.values(), (step) => `${step.kind}/${step.name}`);
    for (const step of this.steps.values()) {
      step.after = this.find((step.startsAfter ?? []).map((wait) => wait.id));
      step.after.forEach((earlier) => earlier.before.push(step));
      step.ambiguous = names.get(`${step.kind}/${step.name}`).length > 1;
    }
    for (const named of all("[data-object]")) {
      const item = named.closest(".item");
      if (inCluster(item, clusterIndex)) this.steps.get(named.dataset.object)?.items.push(item);
    }
    for (const step of this.steps.values()) {
      step.direct = this.direct(step);
      step.waits = JSON.stringify(step.direct.map((earlier) => earlier.id).sort());
    }
    // Past this many edges the eye cannot follow one, so they fade and captions say what each node waits for.
    const arrows = [...groupBy(this.steps.values(), (step) => step.waits).values()].reduce((sum, [step]) => sum + step.direct.length, 0);
    this.dense = arrows > 60 || this.steps.size > 120;
    byId("graph").classList.toggle("dense", this.dense);
    this.sets = [];
    byId("waves").replaceChildren(...[...groupBy(this.steps.values(), (step) => step.wave)].map(([wave, steps]) => this.row(wave, steps)));
    this.select(null);
  }

  find(ids) {
    return [...new Set(ids)].map((id) => this.steps.get(id)).filter(Boolean);
  }

  // reach returns all that a step waits for (direction "after") or that waits for it ("before").
  reach(step, direction) {
    const reached = new Set(step[direction]);
    for (const next of reached) next[direction].forEach((further) => reached.add(further));
    return reached;
  }

  // direct leaves out each wait that another implies. A wait that is part of a cycle implies none.
  direct(step) {
    const implies = (other, earlier) => (other.upstream ??= this.reach(other, "after")).has(earlier) && !other.upstream.has(other);
    return step.after.filter((earlier) => !step.after.some((other) => implies(other, earlier)));
  }

  // Steps that wait for the same things share a box, and with it one edge from each.
  row(wave, steps) {
    const sets = [...groupBy(steps, (step) => step.waits).values()]
      .flatMap((members) => (members.length < 4 && !this.dense ? members.map((step) => [step]) : [members]))
      .map((members) => ({ members, after: members[0].direct }));
    // Placing each box under what it waits for keeps edges from crossing.
    const centre = (set) => set.after.reduce((sum, step) => sum + (step.across ?? 0.5), 0) / (set.after.length || 1);
    sets.sort((a, b) => this.dense && b.members.length - a.members.length || centre(a) - centre(b));
    let placed = 0;
    for (const set of sets) {
      // Those that others wait for go last, nearest to the edges that leave the box.
      set.members.sort((a, b) => (a.before.length > 0) - (b.before.length > 0));
      set.members.forEach((step) => { step.across = (placed++ + 0.5) / steps.length; });
      const many = set.members.length > 1 || this.dense && set.after.length > 0;
      const names = set.after.map((step) => step.name);
      const caption = many && names.length > 0 && element("p", "", `after ${names.slice(0, 4).join(", ")}${names.length > 4 ? ", …" : ""}`);
      set.box = element("div", many ? "set many" : "set", caption, element("div", "nodes", ...set.members.map((step) => this.node(step))));
    }
    this.sets.push(...sets);
    return element("div", "wave", element("h3", "", wave ? `Wave ${wave}` : "Never starts"), element("div", "sets", ...sets.map((set) => set.box)));
  }

  node(step) {
    step.node = element("button", `node ${step.signal}${step.kind === "HelmRelease" ? "" : " layer"}`,
      step.ambiguous && element("small", "", `${step.namespace}/`), element("span", "name", step.name), ...this.badges(step));
    step.node.title = step.id;
    step.node.addEventListener("click", () => this.select(this.selected === step ? null : step));
    step.node.addEventListener("pointerenter", () => this.hover(step));
    step.node.addEventListener("pointerleave", () => this.hover(null));
    return step.node;
  }

  badges(step) {
    const badge = (tone, text) => element("span", `badge ${tone}`, text);
    const failure = this.plan.failure;
    const findings = step.items.filter((item) => item.dataset.severity);
    const action = step.items.find((item) => item.dataset.action)?.dataset.action;
    return [
      findings.length > 0 && badge(findings[0].dataset.severity, String(findings.length)),
      step.wave > 0 && step.stuck && badge("error", "never Ready"),
      action && badge(action, action),
      failure?.id === step.id && badge("error", "fails"),
      failure?.blocked?.some((wait) => wait.id === step.id) && badge("warning", "blocked"),
      failure?.timedOut?.some((outcome) => outcome.id === step.id) && badge("error", "times out"),
    ];
  }

  drawEdges() {
    const shown = (step) => !this.dense || !this.lit || this.lit.has(step);
    const steps = [...this.steps.values()].filter(shown);
    const edges = new Edges(steps.map((step) => step.node));
    const edge = (from, to, target, kind) => {
      const drawn = edges.draw(from.node, target, kind, !this.dense || this.lit !== null);
      const traced = kind === "race" ? [from, ...to].includes(this.selected) : this.lit?.has(from) && to.some((step) => this.lit.has(step));
      drawn.classList.toggle("lit", Boolean(traced));
      return { from, to, drawn };
    };
    this.edges = [
      ...this.sets.filter((set) => set.members.some(shown)).flatMap((set) => set.after.filter(shown).map((from) => edge(from, set.members, set.box, "wait"))),
      ...steps.flatMap((step) => this.find((step.races ?? []).map((wait) => wait.id)).filter(shown).map((from) => edge(from, [step], step.node, "race"))),
    ];
    byId("edges").replaceChildren(...this.edges.map(({ drawn }) => drawn));
  }

  // light dims all but a set of steps, and in a dense graph hides the rest. With null it shows everything.
  light(steps) {
    this.lit = steps;
    byId("graph").classList.toggle("focused", steps !== null);
    for (const step of this.steps.values()) step.node.classList.toggle("lit", Boolean(steps?.has(step)));
    this.drawEdges();
  }

  hover(step) {
    for (const { from, to, drawn } of this.edges) drawn.classList.toggle("near", from === step || to.includes(step));
  }

  select(step) {
    this.selected?.node.removeAttribute("aria-pressed");
    this.selected = step;
    step?.node.setAttribute("aria-pressed", "true");
    this.light(step && new Set([step, ...this.reach(step, "after"), ...this.reach(step, "before")]));
    byId("step").replaceChildren(...(step ? describeStep(this, step) : describeGraph(this)).filter(Boolean));
    if (step) [byId("step"), step.node].forEach((part) => part.scrollIntoView({ block: "nearest" }));
  }

  search(text) {
    const found = [...this.steps.values()].filter((step) => step.id.toLowerCase().includes(text.toLowerCase()));
    this.select(text && found.length === 1 ? found[0] : null);
    if (text && found.length !== 1) this.light(new Set(found));
  }
}

