package render

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	chart "helm.sh/helm/v4/pkg/chart/v2"
)

// knownValue is a key that a chart has in its values.yaml or names in a template.
type knownValue struct {
	below map[string]*knownValue
	// named means that a template spells out its path. whole means that one hands it on, so that any key below it may be read.
	named, whole bool
	// opaque marks what is not to be looked into: globals, and subcharts that are switched off.
	opaque bool
}

func (k *knownValue) at(path ...string) *knownValue {
	for _, key := range path {
		if k.below == nil {
			k.below = map[string]*knownValue{}
		}
		if k.below[key] == nil {
			k.below[key] = &knownValue{}
		}
		k = k.below[key]
	}
	return k
}

func (k *knownValue) addDefaults(values map[string]any) {
	for key, value := range values {
		below, _ := value.(map[string]any)
		k.at(key).addDefaults(below)
	}
}

// valueReads is what the text of a chart shows of the values that it may read, whichever features are on.
type valueReads struct {
	root knownValue
	// loose holds the names that templates apply to something other than .Values, and the words that they quote.
	loose map[string]bool
	// values are the release's own, and given the templates within them.
	values map[string]any
	given  []string
	// scanned holds the chart's own templates, by their text.
	scanned map[string]*templateNames
}

var (
	fieldChain = regexp.MustCompile(`(?:\.\w+)+`)
	quotedWord = regexp.MustCompile("[\"`]([\\w./-]+)[\"`]")
	// plainTest is a condition that only asks whether values are set.
	plainTest = regexp.MustCompile(`^-?\s*(else\s+)?if\s+(\s|[()-]|\band\b|\bor\b|\bnot\b|\$?\w*(\.\w+)+)*$`)
)

// addChart takes the chart as loaded and as enabled, since only the first still lists all its dependencies.
func (r *valueReads) addChart(scope *knownValue, loaded, enabled *chart.Chart, inherited []string) {
	scope.addDefaults(enabled.Values)
	scope.at("global").opaque, scope.at("tags").opaque, scope.at("exports").opaque = true, true, true
	sources := slices.Concat(r.given, inherited, templatesIn(enabled.Values))
	for _, file := range slices.Concat(enabled.Templates, enabled.Files) {
		if sources = append(sources, string(file.Data)); isPartial(file.Name) {
			inherited = append(slices.Clip(inherited), string(file.Data))
		}
	}
	for _, dependency := range enabled.Dependencies() {
		eachChart(dependency, func(c *chart.Chart) {
			for _, file := range c.Templates {
				if c.Metadata.Type == "library" {
					sources = append(sources, string(file.Data))
				}
			}
		})
	}
	for _, source := range sources {
		r.addTemplate(scope, source)
	}
	originals := map[string]string{}
	for _, dependency := range loaded.Dependencies() {
		scope.at(dependency.Name()).opaque, originals[dependency.Name()] = true, dependency.Name()
	}
	for _, dependency := range loaded.Metadata.Dependencies {
		if dependency == nil {
			continue
		}
		if dependency.Alias != "" {
			scope.at(dependency.Alias).opaque, originals[dependency.Alias] = true, dependency.Name
		}
		for condition := range strings.SplitSeq(dependency.Condition, ",") {
			scope.at(strings.Split(strings.TrimSpace(condition), ".")...)
		}
	}
	for _, dependency := range enabled.Dependencies() {
		index := slices.IndexFunc(loaded.Dependencies(), func(c *chart.Chart) bool { return c.Name() == originals[dependency.Name()] })
		if index >= 0 && dependency.Metadata.Type != "library" {
			scope.at(dependency.Name()).opaque = false
			r.addChart(scope.at(dependency.Name()), loaded.Dependencies()[index], dependency, inherited)
		}
	}
}

func templatesIn(values map[string]any) (templates []string) {
	MapLeaves(values, func(leaf any) any {
		if text, _ := leaf.(string); strings.Contains(text, "{{") {
			templates = append(templates, text)
		}
		return nil
	})
	return templates
}

func (r *valueReads) addTemplate(scope *knownValue, source string) {
	found := r.scanned[source]
	if found == nil {
		found = scanTemplate(source)
	}
	maps.Copy(r.loose, found.loose)
	scope.whole = scope.whole || found.indexes
	for path, whole := range found.paths {
		known := scope
		for _, key := range strings.Split(path, ".")[1:] {
			known = known.at(key)
			known.named = true
		}
		known.whole = known.whole || whole
	}
}

// templateNames is what one template spells out.
type templateNames struct {
	loose map[string]bool
	// paths start at Values. Each is true if the template does more with it than test it.
	paths map[string]bool
	// indexes means that it gets at the values without the word's dot, as in index . "Values".
	indexes bool
}

func scanTemplate(source string) *templateNames {
	found := &templateNames{loose: map[string]bool{}, paths: map[string]bool{}}
	for _, opened := range strings.Split(source, "{{")[1:] {
		action, _, _ := strings.Cut(opened, "}}")
		for _, word := range quotedWord.FindAllStringSubmatch(action, -1) {
			for key := range strings.SplitSeq(word[1], ".") {
				found.loose[key] = true
			}
			found.loose[word[1]], found.indexes = true, found.indexes || word[1] == "Values"
		}
		for _, chain := range fieldChain.FindAllString(action, -1) {
			keys := strings.Split(chain[1:], ".")
			if from := slices.Index(keys, "Values"); from >= 0 {
				path := strings.Join(keys[from:], ".")
				found.paths[path] = found.paths[path] || !plainTest.MatchString(action)
				continue
			}
			for _, key := range keys {
				found.loose[key] = true
			}
		}
	}
	return found
}

// scanTemplates reads a chart's files once, for all its releases.
func (l *loadedChart) scanTemplates() map[string]*templateNames {
	if l.scanned == nil {
		l.scanned = map[string]*templateNames{}
		eachChart(l.chart, func(c *chart.Chart) {
			for _, file := range slices.Concat(c.Templates, c.Files) {
				l.scanned[string(file.Data)] = scanTemplate(string(file.Data))
			}
		})
	}
	return l.scanned
}
