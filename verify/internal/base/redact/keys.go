package redact

import (
	"regexp"
	"strings"
	"sync"
	"unicode"
)

// sensitivity is what a key's name says about its value.
type sensitivity int

const (
	// neutral keys say nothing.
	neutral sensitivity = iota
	// public keys hold a name, a path or a switch, even below a sensitive key.
	public
	// suspect keys hold a credential in one chart and the name of a Secret in the next.
	suspect
	// credential keys hold the secret itself.
	credential
)

// classify judges a key by its last words, so that passwordFile and tokenTTL stay readable.
func classify(key string) sensitivity {
	words := splitWords(key)
	for len(words) > 1 && isQualifier(words[len(words)-1]) {
		words = words[:len(words)-1]
	}
	if len(words) == 0 {
		return neutral
	}
	if words[0] == "existing" {
		return public
	}
	last, previous := words[len(words)-1], ""
	if len(words) > 1 {
		previous = words[len(words)-2]
	}
	switch last {
	case "name", "names", "namespace", "ref", "refs", "selector", "path", "file", "dir", "kind", "type", "enabled", "provider", "mode", "user", "username", "host", "port":
		return public
	case "pass", "pwd", "pw", "psk", "dsn", "salt", "authorization", "bearer", "dockerconfigjson", "dockercfg":
		return credential
	case "credential", "credentials", "creds", "passwords", "tokens", "cookie", "kubeconfig", "license", "licence":
		return suspect
	case "secret", "secrets":
		if strings.Contains(key, "/") {
			// An annotation such as example.com/clientSecret names one.
			return min(classifySecret(previous), suspect)
		}
		return classifySecret(previous)
	case "key", "keys":
		return classifyKey(previous)
	case "url", "uri":
		if previous == "webhook" {
			return suspect
		}
	case "string":
		if previous == "connection" {
			return credential
		}
	}
	// These also occur with no separator, as in PGPASSWORD.
	for _, ending := range []string{"password", "passwd", "passphrase", "token", "apikey", "privatekey", "secretkey", "accesskey", "secret"} {
		if strings.HasSuffix(last, ending) {
			return credential
		}
	}
	return neutral
}

func classifySecret(previous string) sensitivity {
	switch previous {
	case "pull", "tls", "ca", "cert", "crt", "from", "vars", "config":
		return public
	case "client", "cookie", "jwt", "shared", "signing", "hmac", "session", "api":
		return credential
	}
	return suspect
}

func classifyKey(previous string) sensitivity {
	switch previous {
	case "", "public", "topology", "label", "user", "username", "password":
		return public
	case "api", "access", "private", "encryption", "signing", "master", "license", "licence", "account", "auth", "shared", "client", "tls", "ssh":
		return credential
	}
	return suspect
}

// isQualifier reports words that say in which form, or which one of several, a value is.
func isQualifier(word string) bool {
	switch word {
	case "base", "b", "hash", "value", "data", "json", "pem", "plain", "plaintext", "encoded":
		return true
	}
	return unicode.IsDigit(rune(word[0]))
}

// splitWords splits camelCase, snake_case, dotted and dashed keys into lower-case words and numbers.
func splitWords(key string) []string {
	var words []string
	runes := []rune(key)
	start := 0
	flush := func(end int) {
		if end > start {
			words = append(words, strings.ToLower(string(runes[start:end])))
		}
		start = end
	}
	for i, r := range runes {
		switch {
		case !unicode.IsLetter(r) && !unicode.IsDigit(r):
			flush(i)
			start++
		case i == start:
		case unicode.IsDigit(r) != unicode.IsDigit(runes[i-1]):
			flush(i)
		case unicode.IsUpper(r) && (unicode.IsLower(runes[i-1]) || i+1 < len(runes) && unicode.IsLower(runes[i+1])):
			flush(i)
		}
	}
	flush(len(runes))
	return words
}

// pointer matches a variable, a template or a file's path.
var pointer = lazyPattern(`^(\$\{\w+\}|\$\(\w+\)|\{\{[^{}"']*\}\}|(/[a-z][a-z0-9._-]*){2,})$`)

// holdsNothing reports values that give nothing away: hiding them would only hide a mistake.
func holdsNothing(value string) bool {
	switch value {
	case "", "true", "false", "null", "enabled", "disabled", Mask:
		return true
	}
	return pointer().MatchString(value)
}

var plainName = lazyPattern(`^[A-Za-z][a-z]*([-./_ ][A-Za-z][a-z]*)*$|^[a-z]+\d{0,2}[a-z]*([-.][a-z]+\d{0,2}[a-z]*)+$|^v?\d{1,5}(\.\d+)*[A-Za-z]{0,2}$`)

// looksPlain reports words, host names and small numbers. Masking them wherever they occur would garble every message.
func looksPlain(value string) bool { return len(value) < 8 || plainName().MatchString(value) }

// lazyPattern keeps compilation out of the start-up of commands that mask nothing.
func lazyPattern(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}
