package render

import (
	"crypto/ed25519"
	"crypto/sha256"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/base64"
	"encoding/pem"
	"fmt"
	"maps"
	"math/big"
	"math/rand/v2"
	"slices"
	"text/template"
	"time"

	"github.com/Masterminds/sprig/v3"
)

// fixedFuncs replaces the template functions whose result differs from call to call.
// A stand-in depends only on its arguments, so an edit elsewhere in the chart does not move it.
type fixedFuncs struct {
	// distinct makes every call differ instead, for a chart that names two objects by the same call.
	distinct bool
	// later gives the values of a second render, some minutes on.
	later     bool
	calls     int
	readClock bool
}

const (
	letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
	digits  = "0123456789"
)

func fixedNow() time.Time { return time.Date(2026, time.January, 1, 0, 0, 0, 0, time.UTC) }

func (s *fixedFuncs) now() time.Time {
	if s.readClock = true; s.later {
		return fixedNow().Add(10 * time.Minute)
	}
	return fixedNow()
}

func (s *fixedFuncs) functions() template.FuncMap {
	from := func(alphabet string) func(int) string {
		return func(length int) string { return s.text(alphabet, length) }
	}
	inZone := sprig.GenericFuncMap()["dateInZone"].(func(string, any, string) string)
	bcrypt := func(password string) string { return "$2a$10$" + s.text(letters+digits, 53, password) }
	return template.FuncMap{
		"randAlpha":    from(letters),
		"randAlphaNum": from(letters + digits),
		"randAscii":    from(letters + digits),
		"randNumeric":  from(digits[1:]),
		"randBytes":    func(n int) string { return base64.StdEncoding.EncodeToString([]byte(s.text(letters, n))) },
		"randInt":      func(low, high int) int { return low + s.source(low, high).IntN(high-low) },
		"shuffle":      func(text string) string { return text },
		"uuidv4": func() string {
			hex := s.text(digits+"abcdef", 30)
			return fmt.Sprintf("%s-%s-4%s-a%s-%s", hex[:8], hex[8:12], hex[12:15], hex[15:18], hex[18:])
		},
		"bcrypt":   bcrypt,
		"htpasswd": func(user, password string) string { return user + ":" + bcrypt(password) },
		"encryptAES": func(password, text string) string {
			return base64.StdEncoding.EncodeToString([]byte(s.text(letters, 32, password, text)))
		},

		"now":      s.now,
		"ago":      func(any) string { return "0s" },
		"date":     func(layout string, at any) string { return inZone(layout, instant(at), "UTC") },
		"htmlDate": func(at any) string { return inZone(time.DateOnly, instant(at), "UTC") },

		// Sprig returns these in the order of a map.
		"keys": func(dicts ...map[string]any) []string {
			keys := []string{}
			for _, dict := range dicts {
				keys = append(keys, slices.Sorted(maps.Keys(dict))...)
			}
			return keys
		},
		"values": func(dict map[string]any) []any {
			values := []any{}
			for _, key := range slices.Sorted(maps.Keys(dict)) {
				values = append(values, dict[key])
			}
			return values
		},

		"genPrivateKey":            func(kind string) string { return s.certificate(kind).Key },
		"genCA":                    func(name string, _ int) certificate { return s.certificate(name) },
		"genCAWithKey":             func(name string, _ int, _ string) certificate { return s.certificate(name) },
		"genSelfSignedCert":        func(name string, _, _ []any, _ int) certificate { return s.certificate(name) },
		"genSelfSignedCertWithKey": func(name string, _, _ []any, _ int, _ string) certificate { return s.certificate(name) },
		"genSignedCert":            func(name string, _, _ []any, _ int, _ any) certificate { return s.certificate(name) },
		"genSignedCertWithKey":     func(name string, _, _ []any, _ int, _ any, _ string) certificate { return s.certificate(name) },
	}
}

// instant replaces what Sprig would read as the present.
func instant(at any) any {
	switch at.(type) {
	case time.Time, *time.Time, int, int32, int64:
		return at
	default:
		return fixedNow()
	}
}

func (s *fixedFuncs) source(arguments ...any) *rand.Rand {
	if s.calls++; s.distinct {
		arguments = append(arguments, s.calls)
	}
	if s.later {
		arguments = append(arguments, "later")
	}
	return rand.New(rand.NewChaCha8(sha256.Sum256(fmt.Appendln(nil, arguments...))))
}

// text starts with a letter where it may, so that YAML does not read it as a number.
func (s *fixedFuncs) text(alphabet string, length int, arguments ...any) string {
	source := s.source(alphabet, length, arguments)
	text := make([]byte, max(length, 0))
	for i := range text {
		text[i] = alphabet[source.IntN(len(alphabet))]
	}
	if length > 0 && alphabet[0] == 'a' {
		text[0] = 'r'
	}
	return string(text)
}

// certificate has the fields of Sprig's own.
type certificate struct{ Cert, Key string }

// certificate is a real one, because the API server parses CA bundles. Ed25519 signs without randomness.
func (s *fixedFuncs) certificate(name string) certificate {
	key := ed25519.NewKeyFromSeed([]byte(s.text(letters, ed25519.SeedSize, name)))
	subject := &x509.Certificate{
		SerialNumber: big.NewInt(1), Subject: pkix.Name{CommonName: name},
		NotBefore: fixedNow(), NotAfter: fixedNow().AddDate(100, 0, 0), IsCA: true, BasicConstraintsValid: true,
	}
	// Neither call can fail on an Ed25519 key and this template.
	signed, _ := x509.CreateCertificate(rand.NewChaCha8([32]byte{}), subject, subject, key.Public(), key)
	private, _ := x509.MarshalPKCS8PrivateKey(key)
	return certificate{
		Cert: string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: signed})),
		Key:  string(pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: private})),
	}
}
