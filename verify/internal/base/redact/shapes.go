package redact

import (
	"regexp"
	"slices"
	"strings"
)

// shape is a secret that is known by its look. The pattern's first group is the secret.
type shape struct {
	// hints spare the pattern on text that holds none of them.
	hints   []string
	pattern func() *regexp.Regexp
}

var shapes = []shape{
	{[]string{"PRIVATE KEY"}, lazyPattern(`(?s)(-----BEGIN [A-Z ]*PRIVATE KEY[A-Z ]*-----.*?(?:-----END [A-Z ]*-----|$))`)},
	{[]string{"://"}, lazyPattern(`://[^\s/:@"]*:([^\s/"]+)@`)},
	// A password may hold a slash, but host:port/path@digest is no password.
	{[]string{"://"}, lazyPattern(`://[^\s/:@"]*:(\d*[^\s/"@\d$][^\s"@]*)@[\w.-]+(?:[/?\s"']|:\d+\b|$)`)},
	{[]string{"://"}, lazyPattern(`https?://([^\s/:@"]{16,})@`)},
	{[]string{"://"}, lazyPattern(`(?i)[?&](?:[\w-]*(?:token|password|secret|signature|credential|api_?key)|sig|key)=([^\s&"'\\]+)`)},
	{[]string{"hooks.slack.com", "/api/webhooks/"}, lazyPattern(`(?:hooks\.slack\.com/services|/api/webhooks)/([\w/-]{16,})`)},
	{[]string{"Bearer ", "Basic "}, lazyPattern(`(?:Bearer|Basic) ([\w.~+/-]{16,}=*)(?:[\s"'\\,]|$)`)},
	// XML and Redis assign with neither a colon nor an equals sign.
	{[]string{"</"}, lazyPattern(`(?i)<[\w.:-]*(?:password|passphrase|secret|token|(?:api|access|secret)[_-]?key)>([^<>\n]+)</`)},
	{[]string{"requirepass", "masterauth"}, lazyPattern(`(?m)^[ \t]*(?:requirepass|masterauth)[ \t]+["']?([^\s"']+)["']?[ \t\r]*$`)},
	{[]string{"eyJ"}, lazyPattern(`\b(eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*)`)},
	{
		[]string{"ghp_", "gho_", "ghs_", "ghu_", "github_pat_", "glpat-", "xox", "AKIA", "ASIA", "AGE-SECRET-KEY-", "hvs."},
		lazyPattern(`\b((?:gh[posu]_|github_pat_|glpat-|xox[abpr]-|AGE-SECRET-KEY-|hvs\.)[\w-]{16,}|A[KS]IA[A-Z0-9]{16}\b)`),
	},
}

// maskShapes calls found, unless it is nil, with each value that it masks.
func maskShapes(text string, found func(string)) string {
	for _, s := range shapes {
		if slices.ContainsFunc(s.hints, func(hint string) bool { return strings.Contains(text, hint) }) {
			text = maskSpans(text, s.pattern().FindAllStringSubmatchIndex(text, -1), found)
		}
	}
	return text
}

var (
	assignedKey = lazyPattern(`([\w.-]+)(\\?["']?[ \t]*[:=][ \t]*)`)
	// A value is quoted, quoted inside a JSON string, or bare.
	assignedValue = lazyPattern(`^(?:"((?:[^"\\\n]|\\.)*)"|'([^'\n]*)'|\\"([^"\n]*?)\\"|(\{\{[^}\n]*\}\}|[^\s"'\\]+))`)
)

// maskAssignments masks the values of credential keys in text of any syntax.
func maskAssignments(text string, found func(string)) string {
	if !strings.ContainsAny(text, ":=") {
		return text
	}
	var spans [][]int
	done := 0
	for _, match := range assignedKey().FindAllStringSubmatchIndex(text, -1) {
		class := classify(text[match[2]:match[3]])
		if match[0] < done || class < suspect {
			continue
		}
		rest := text[match[1]:]
		value := assignedValue().FindStringSubmatchIndex(rest)
		if value == nil {
			continue
		}
		group := 2
		for value[group] < 0 {
			group += 2
		}
		start, end := value[group], value[group+1]
		if inQuery := match[0] > 0 && strings.IndexByte("?&", text[match[0]-1]) >= 0; inQuery {
			parameter, _, _ := strings.Cut(rest[start:end], "&")
			end = start + len(parameter)
		}
		// "failed to get token: connection refused" is prose; "token: x" alone on its line is a setting.
		prose := group == 8 && strings.Contains(text[match[4]:match[5]], ":") && !startsLine(text, match[0])
		if (class == suspect || prose) && looksPlain(rest[start:end]) || isExpression(rest[start:end], group == 8, class) {
			continue
		}
		done = match[1] + end
		spans = append(spans, []int{match[0], done, match[1] + start, done})
	}
	return maskSpans(text, spans, found)
}

var (
	// A shell's variable or command, or the second half of ==.
	shellExpression = lazyPattern(`^(\$\(|\$\{[#!]?\w+([#%/^,\[]|:?\?|(:?[-=+](\$[\w{].*|/.*)?)?\}\W*$)|\$(\d|[A-Z_][A-Z_\d]*|[a-z_]+)[;,)]*$|\x60[a-z]+$|=+$)`)
	// A call, an index or a negation.
	codeExpression = lazyPattern(`^!?[A-Za-z_][A-Za-z_.]*[(\[]([\w.,$(\[]*[)\]]+[;,]?)?$|^![a-z][A-Za-z_.]*;?$`)
)

// isExpression reports whether what a script assigns is code, which computes the secret and does not hold it.
// The default of a credential's variable is one, though.
func isExpression(value string, bare bool, class sensitivity) bool {
	return shellExpression().MatchString(value) || class == suspect && strings.HasPrefix(value, "${") || bare && codeExpression().MatchString(value)
}

func startsLine(text string, at int) bool {
	before := strings.TrimRight(text[:at], " \t")
	return before == "" || strings.HasSuffix(before, "\n")
}

// maskSpans masks the first group of each match.
func maskSpans(text string, matches [][]int, found func(string)) string {
	if len(matches) == 0 {
		return text
	}
	var out strings.Builder
	done := 0
	for _, match := range matches {
		value := text[match[2]:match[3]]
		if holdsNothing(value) {
			continue
		}
		if found != nil {
			found(value)
		}
		out.WriteString(text[done:match[2]])
		out.WriteString(Mask)
		done = match[3]
	}
	return out.String() + text[done:]
}
