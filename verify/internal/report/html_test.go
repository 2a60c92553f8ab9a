package report

import (
	"fmt"
	"strings"
	"testing"

	"github.com/fluxgate/fluxgate/verify/internal/analysis/plan"
)

func releaseID(name string) string { return "HelmRelease/apps/" + name }

func release(name string, wave int, after ...string) plan.Step {
	step := plan.Step{ID: releaseID(name), Kind: "HelmRelease", Namespace: "apps", Name: name, Wave: wave, Signal: plan.SignalGated}
	for _, earlier := range after {
		step.StartsAfter = append(step.StartsAfter, plan.Wait{ID: releaseID(earlier), Via: plan.ViaDependsOn})
	}
	return step
}

// large has 200 releases: a root, 9 operators, web, and workloads that each need one or two operators.
func large(cluster string) *plan.Plan {
	graph := &plan.Plan{Cluster: cluster, Steps: []plan.Step{release("root", 1)}}
	for i := range 9 {
		graph.Steps = append(graph.Steps, release(fmt.Sprint("operator-", i), 2, "root"))
	}
	graph.Steps = append(graph.Steps, release("web", 3, "root", "operator-8"))
	for i := range 189 {
		graph.Steps = append(graph.Steps, release(fmt.Sprint("team-workload-", i), 3, "root", fmt.Sprint("operator-", i%8), fmt.Sprint("operator-", i%3)))
	}
	return graph
}

func awkwardPage() Page {
	step := release(awkward, 1, awkward)
	step.Stuck, step.Gated, step.File = awkward, []string{awkward}, awkward
	failure := &plan.Failure{Outcome: plan.Outcome{ID: step.ID, Events: []string{awkward}, Deleted: []string{awkward}}}
	return Page{
		Command: "diff", Subject: awkward, Report: awkwardReport(),
		Plans:   []*plan.Plan{{Cluster: awkward, Steps: []plan.Step{step}, Failure: failure}},
		Changes: []Change{{Action: "changed", Object: awkward, Note: awkward, Clusters: []string{awkward}, Lines: []string{"+" + awkward}}},
	}
}

func TestHTMLEscapesAndHoldsSharedStepsOnce(t *testing.T) {
	var out strings.Builder
	check(t, WriteHTML(&out, awkwardPage(), Options{}))
	if strings.Contains(out.String(), "<img") || strings.Count(out.String(), "</script>") != 2 || strings.ContainsAny(out.String(), "\x1b\u009b\u202e") {
		t.Errorf("text became markup in\n%s", out.String()[strings.Index(out.String(), "<body>"):])
	}
	r := sample()
	r.Plans = []*plan.Plan{large("prod"), large("staging")}
	if got := strings.Count(written(t, "html", r, Options{}), `"name":"team-workload-7"`); got != 1 {
		t.Errorf("a step that two clusters share is held %d times", got)
	}
}

func TestBrowserPage(t *testing.T) {
	c := startChromium(t)
	const visible = `all(".item").filter((item) => item.checkVisibility() || item.closest(".group")?.checkVisibility() && !item.hidden).map((item) => item.dataset.rule ?? item.dataset.action ?? "unchecked")`
	choose := func(field, value string) string {
		return fmt.Sprintf(`{ const field = byId("filters").elements[%q]; field.value = %q; field.dispatchEvent(new Event("input", {bubbles: true})); }`, field, value)
	}
	const node = `const node = (name) => all(".node").find((n) => n.querySelector(".name").textContent === name); `

	small := &plan.Plan{Cluster: "staging", Steps: []plan.Step{release("web", 1), release("a", 0, "b"), release("b", 0, "a")}}
	small.Steps[0].Races = []plan.Wait{{ID: releaseID("a")}}
	changes := []Change{{Action: "deleted", Object: releaseID("web"), Clusters: []string{"staging"}, Lines: []string{"- a", "  b"}}}
	root := repoWith(t, "web.yaml", webYAML)
	c.open(Page{Command: "diff", Report: sample(), Plans: []*plan.Plan{small, large("prod")}, Changes: changes}, Options{Root: root})
	c.want(`document.querySelector("h1").textContent`, "Failed")
	c.want(`document.querySelector(".source .at").textContent`, "4    - name: db")

	// Filters.
	c.want(visible, "missing,slow,deleted,unchecked")
	c.want(choose("severity", "warning")+visible, "slow,deleted")
	c.want(choose("severity", "")+choose("rule", "missing")+visible, "missing,deleted")
	c.want(choose("rule", "")+choose("text", "NO crd")+visible, "unchecked")
	c.want(choose("text", "")+choose("cluster", "1")+visible, "deleted")

	// The graph follows the cluster, and draws a cycle, and on selection a race.
	c.want(`all(".wave").map((wave) => wave.textContent)`, "Wave 1webdeleted,Never startsab")
	c.want(`all("#edges g").map((edge) => edge.getAttribute("class"))`, "wait,wait")
	c.want(node+`node("web").click(); all("#edges g").map((edge) => edge.getAttribute("class"))`, "wait,wait,race lit")

	// At 200 releases no name is small, cut off or covered, and nothing scrolls sideways.
	c.want(choose("cluster", "0")+`all(".node").length`, "200")
	c.want(`const boxes = all(".node").map((n) => n.getBoundingClientRect()), frame = byId("graph").getBoundingClientRect();
		boxes.filter((a) => a.right > frame.right || a.height < 18 ||
			boxes.some((b) => a !== b && a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom)).length`, "0")
	c.want(`[document.documentElement.scrollWidth <= innerWidth, all("#edges g").length < 60]`, "true,true")
	c.want(node+`node("web").click(); all(".node").filter((n) => n.checkVisibility()).map((n) => n.textContent)`, "root,operator-8,web1")
	c.want(`[all("#edges .lit").length, ...all("#step .link").map((link) => link.textContent)]`, "2,Show all,missing,root,operator-8")
	c.want(`byId("graph-search").value = "workload-188"; byId("graph-search").dispatchEvent(new Event("input")); byId("step").firstChild.firstChild.textContent`, "team-workload-188")

	// A plan has source lines and a failure.
	small.Steps[0].File, small.Steps[0].Line = "web.yaml", 1
	small.Failure = &plan.Failure{Outcome: plan.Outcome{ID: releaseID("web"), End: plan.EndStalls}, Blocked: []plan.Wait{{ID: releaseID("a")}}}
	c.open(Page{Command: "plan", Plans: []*plan.Plan{small}}, Options{Root: root})
	c.want(`all("#failure .badge, .node .badge").map((badge) => badge.textContent)`, "fails, then stalls,blocked,fails,blocked")
	c.want(node+`node("web").click(); document.querySelector("#step .at").textContent`, "1kind: HelmRelease")

	// A Kustomization and its only release are one node, unless something starts between them.
	holder := func(name string, wave int, after ...plan.Wait) plan.Step {
		return plan.Step{ID: "Kustomization/flux-system/" + name, Kind: "Kustomization", Name: name, Wave: wave, StartsAfter: after}
	}
	held := func(name string, wave int, after ...string) plan.Step {
		step := release(name+"-chart", wave, after...)
		step.StartsAfter = append(step.StartsAfter, plan.Wait{ID: holder(name, 0).ID, Via: plan.ViaParent})
		return step
	}
	paired := &plan.Plan{Cluster: "paired", Steps: []plan.Step{
		holder("db", 1), holder("shop", 1), held("db", 2), holder("queue", 2, plan.Wait{ID: holder("shop", 0).ID}),
		held("queue", 3, "db-chart"), held("shop", 4, "queue-chart"),
	}}
	c.open(Page{Command: "plan", Plans: []*plan.Plan{paired}}, Options{})
	c.want(`all(".wave").map((wave) => wave.textContent)`, "Tier 1dbshop,Tier 2queue,Tier 3shop-chart")
	c.want(node+`node("db").click(); all("#step h3").map((title) => title.firstChild.textContent)`, "db,db-chart")

	// Users' text stays text, wherever it is shown.
	c.open(awkwardPage(), Options{})
	c.want(`all(".node")[0].click(); [all("img, #leak").length, document.scripts.length]`, "0,2")
	c.want(`[".message", ".change", ".node", "#step", "#failure", "#entries"].filter((part) => !document.querySelector(part).textContent.includes("<img src=x id=leak>"))`, "")
}
