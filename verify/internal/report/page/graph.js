// Graph draws one cluster as rows of waves. The browser lays out and wraps the nodes, so names keep
// their size however many there are; the edges are then drawn between the places that they got.
class Graph {
  constructor(plan, pool, clusterIndex) {
    this.plan = plan;
    this.steps = new Map(plan.steps.map((index) => [pool[index].id, { ...pool[index], after: [], before: [], items: [] }]));
    for (const named of all("[data-object]")) {
      const item = named.closest(".item");
      if (inCluster(item, clusterIndex)) this.steps.get(named.dataset.object)?.items.push(item);
    }
    const names = groupBy(this.steps.values(), (step) => `${step.kind}/${step.name}`);
    for (const step of this.steps.values()) {
      step.ambiguous = names.get(`${step.kind}/${step.name}`).length > 1;
      step.parts = [step];
    }
    for (const step of this.steps.values()) step.after = this.find((step.startsAfter ?? []).map((wait) => wait.id));
    this.joinReleases();
    this.nodes = [...this.steps.values()].filter((step) => !step.host);
    const joined = this.nodes.length < this.steps.size;
    for (const step of this.nodes) {
      step.after = this.find(step.after.map((earlier) => earlier.id));
      step.after.forEach((earlier) => earlier.before.push(step));
      step.needs = this.find(step.parts.flatMap((part) => part.races ?? []).map((wait) => wait.id)).filter((other) => other !== step);
    }
    for (const step of this.nodes) {
      step.direct = this.direct(step);
      step.waits = JSON.stringify(step.direct.map((earlier) => earlier.id).sort());
    }
    // Past this many edges the eye cannot follow one, so they fade and captions say what each node waits for.
    const arrows = [...groupBy(this.nodes, (step) => step.waits).values()].reduce((sum, [step]) => sum + step.direct.length, 0);
    this.dense = arrows > 60 || this.nodes.length > 120;
    byId("graph").classList.toggle("dense", this.dense);
    this.sets = [];
    // A joined node spans two waves, so the rows then count nodes instead.
    const rows = [...groupBy(this.nodes, (step) => (joined ? this.tier(step) : step.wave))].sort(([a], [b]) => (a || Infinity) - (b || Infinity));
    byId("waves").replaceChildren(...rows.map(([number, steps]) => this.row(number ? `${joined ? "Tier" : "Wave"} ${number}` : "Never starts", steps)));
    this.select(null);
  }

  // find returns the steps whose nodes show these ids.
  find(ids) {
    return [...new Set(ids.map((id) => this.steps.get(id)).filter(Boolean).map((step) => step.host ?? step))];
  }

  // joinReleases lets a Kustomization's node stand for its only release too, unless something must come between the two.
  joinReleases() {
    const parentOf = (step) => this.steps.get(step.startsAfter?.find((wait) => wait.via === "parent")?.id);
    for (const [host, [release, ...others]] of groupBy(this.steps.values(), parentOf)) {
      if (host?.kind !== "Kustomization" || release.kind !== "HelmRelease" || others.length > 0 || !host.wave || !release.wave) continue;
      const own = release.after.filter((earlier) => earlier !== host);
      const upstream = new Set(own.map((earlier) => earlier.host ?? earlier));
      for (const next of upstream) next.after.forEach((further) => upstream.add(further.host ?? further));
      if (upstream.has(host)) continue;
      release.host = host;
      host.parts.push(release);
      host.after.push(...own);
    }
  }

  tier(step) {
    if (step.tier === undefined) {
      // The mark ends the descent, should the waits hold a cycle.
      step.tier = 0;
      if (step.wave) step.tier = 1 + Math.max(0, ...step.after.map((earlier) => this.tier(earlier)));
    }
    return step.tier;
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
  row(title, steps) {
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
    return element("div", "wave", element("h3", "", title), element("div", "sets", ...sets.map((set) => set.box)));
  }

  node(step) {
    const last = step.parts.at(-1);
    step.node = element("button", `node ${step.signal === "ungated" ? step.signal : last.signal}${last.kind === "HelmRelease" ? "" : " layer"}`,
      step.ambiguous && element("small", "", `${step.namespace}/`), element("span", "name", step.name), ...this.badges(step));
    step.node.title = step.parts.map((part) => part.id).join("\n");
    step.node.addEventListener("click", () => this.select(this.selected === step ? null : step));
    step.node.addEventListener("pointerenter", () => this.hover(step));
    step.node.addEventListener("pointerleave", () => this.hover(null));
    return step.node;
  }

  badges(step) {
    const badge = (tone, text) => element("span", `badge ${tone}`, text);
    const failure = this.plan.failure;
    const items = step.parts.flatMap((part) => part.items);
    // A badge on every node says nothing, so a warning or note that many share gets none.
    const own = [...new Set(items)].filter((item) => item.dataset.severity === "error" || item.querySelectorAll("[data-object]").length <= 10);
    const gravest = ["error", "warning", "note"].find((severity) => own.some((item) => item.dataset.severity === severity));
    const findings = own.filter((item) => gravest && item.dataset.severity === gravest);
    const action = items.find((item) => item.dataset.action)?.dataset.action;
    const names = ({ id }) => step.parts.some((part) => part.id === id);
    return [
      findings.length > 0 && badge(gravest, String(findings.length)),
      step.wave > 0 && step.parts.some((part) => part.stuck) && badge("error", "never Ready"),
      action && badge(action, action),
      failure && names(failure) && badge("error", "fails"),
      failure?.blocked?.some(names) && badge("warning", "blocked"),
      failure?.timedOut?.some(names) && badge("error", "times out"),
    ];
  }

  // races returns the unmet needs that a step has or provides, as pairs of provider and consumer.
  races(step) {
    return this.nodes.flatMap((to) => to.needs.filter((from) => from === step || to === step).map((from) => [from, to]));
  }

  drawEdges() {
    const shown = (step) => !this.dense || !this.lit || this.lit.has(step);
    const steps = this.nodes.filter(shown);
    const edges = new Edges(steps.map((step) => step.node));
    const edge = (from, to, target, kind) => {
      const drawn = edges.draw(from.node, target, kind, !this.dense || this.lit !== null);
      const traced = kind === "race" || this.lit?.has(from) && to.some((step) => this.lit.has(step));
      drawn.classList.toggle("lit", Boolean(traced));
      return { from, to, drawn };
    };
    this.edges = [
      ...this.sets.filter((set) => set.members.some(shown)).flatMap((set) => set.after.filter(shown).map((from) => edge(from, set.members, set.box, "wait"))),
      ...this.races(this.selected).filter((pair) => pair.every(shown)).map(([from, to]) => edge(from, [to], to.node, "race")),
    ];
    byId("edges").replaceChildren(...this.edges.map(({ drawn }) => drawn));
  }

  // light dims all but a set of steps, and in a dense graph hides the rest. With null it shows everything.
  light(steps) {
    this.lit = steps;
    byId("graph").classList.toggle("focused", steps !== null);
    for (const step of this.nodes) step.node.classList.toggle("lit", Boolean(steps?.has(step)));
    this.drawEdges();
  }

  hover(step) {
    for (const { from, to, drawn } of this.edges) drawn.classList.toggle("near", from === step || to.includes(step));
  }

  select(part) {
    const step = part?.host ?? part;
    this.selected?.node.removeAttribute("aria-pressed");
    this.selected = step;
    step?.node.setAttribute("aria-pressed", "true");
    this.light(step && new Set([step, ...this.reach(step, "after"), ...this.reach(step, "before"), ...this.races(step).flat()]));
    byId("step").replaceChildren(...(step ? step.parts.flatMap((shown) => describeStep(this, shown)) : describeGraph(this)).filter(Boolean));
    if (step) [byId("step"), step.node].forEach((shown) => shown.scrollIntoView({ block: "nearest" }));
  }

  search(text) {
    const found = this.find([...this.steps.keys()].filter((id) => id.toLowerCase().includes(text.toLowerCase())));
    this.select(text && found.length === 1 ? found[0] : null);
    if (text && found.length !== 1) this.light(new Set(found));
  }
}

