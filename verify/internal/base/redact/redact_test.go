package redact

import (
	"encoding/base64"
	"net/url"
	"reflect"
	"slices"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"
)

func read(t *testing.T, text string) *unstructured.Unstructured {
	t.Helper()
	parsed, ok := parse(text)
	if !ok {
		t.Fatalf("not YAML: %s", text)
	}
	return &unstructured.Unstructured{Object: parsed.(map[string]any)}
}

// In each case every "hide" must go and every "keep" must stay.
func TestObject(t *testing.T) {
	for name, text := range map[string]string{
		"secret":             `{kind: Secret, metadata: {name: keep}, data: {keep1: hide}, stringData: {keep2: hide}}`,
		"malformed secret":   `{kind: Secret, data: [hide], stringData: hide}`,
		"last applied":       `{kind: Secret, metadata: {annotations: {kubectl.kubernetes.io/last-applied-configuration: '{"kind":"Secret","metadata":{"name":"keep"},"data":{"a":"hide"}}'}}}`,
		"values":             `{kind: HelmRelease, spec: {values: {db: {adminPassword: hide, existingSecret: keep, passwordFile: keep, host: keep}, s3: {secretKey: hide, AWS_SECRET_ACCESS_KEY: hide}, imagePullSecrets: [keep]}}}`,
		"pointers in values": `{spec: {values: {passwordKey: keep, envFromSecret: keep, TLS_KEY: /keep/tls.key, ini: "token = {{ .keep }}"}}}`,
		"below a secret":     `{spec: {values: {credentials: {cloud: hide, name: keep}, secrets: [hide], token: {value: hide}}}}`,
		"secret in values":   `{spec: {values: {extraObjects: [{kind: Secret, metadata: {name: keep}, data: {a: hide}}]}}}`,
		"substitute":         `{spec: {postBuild: {substitute: {PGPASSWORD: hide, DOMAIN: keep, DB_PASS: "${keep}"}}}}`,
		"env":                `{spec: {containers: [{env: [{name: API_TOKEN, value: hide}, {name: MODE, value: keep}, {name: PASSWORD, valueFrom: {secretKeyRef: {name: keep, key: keep}}}]}]}}`,
		"args":               `{spec: {args: [--password=hide, --token, hide, --mode, keep, --token-file, keep]}}`,
		"url":                `{spec: {url: "https://keep:hide@keep.example.com/x?access_token=hide&page=keep"}}`,
		"slash in password":  `{spec: {url: "postgres://keep:hide/hide@keep:5432/db"}}`,
		"digest":             `{spec: {url: "oci://keep:5000/keep@sha256:keep"}}`,
		"api references":     `{spec: {data: [{secretKey: keep, remoteRef: {key: keep}}], volumes: [{secret: {secretName: keep}}], superuserSecret: keep}}`,
		"values file":        `{kind: ConfigMap, data: {values.yaml: "auth:\n  password: |\n    hide\n    hide\n  user: keep\n"}}`,
		"ini file":           `{kind: ConfigMap, data: {app.ini: "[db]\nuser = keep\npassword = hide\n"}}`,
		"xml file":           `{kind: ConfigMap, data: {a.xml: "<user>keep</user><adminPassword>hide</adminPassword><passwordFile>keep</passwordFile>"}}`,
		"redis file":         `{kind: ConfigMap, data: {redis.conf: "dir keep\nrequirepass hide\nmasterauth \"hide\"\n"}}`,
		"comment":            `{kind: ConfigMap, data: {a.yaml: "# password=hide\nuser: keep\n"}}`,
		"merge patch":        `{spec: {patches: [{patch: "kind: Secret\nmetadata: {name: keep}\ndata: {a: hide}\n"}]}}`,
		"json patch":         `{spec: {patches: [{patch: "- {op: add, path: /stringData/a, value: hide}\n- {op: add, path: /spec/a, value: keep}\n"}]}}`,
		"private key":        `{spec: {pem: "keep\n-----BEGIN RSA PRIVATE KEY-----\nhide\n-----END RSA PRIVATE KEY-----\nkeep"}}`,
		"labels":             `{metadata: {labels: {gate.fluxgate/a-secret: keep}, annotations: {a.io/clientSecret: keep, a.io/password: hide}}}`,
		"schema":             `{kind: CustomResourceDefinition, spec: {properties: {password: {description: "password: keep"}}}}`,
		"message":            `{status: {message: "failed to get token: keep refused"}}`,
	} {
		t.Run(name, func(t *testing.T) {
			object := read(t, text)
			out, err := yaml.Marshal(NewMasker(nil).Object(object).Object)
			if err != nil {
				t.Fatal(err)
			}
			if got := string(out); strings.Contains(got, "hide") || strings.Count(got, "keep") != strings.Count(text, "keep") {
				t.Errorf("got\n%s", got)
			}
			if !reflect.DeepEqual(object, read(t, text)) {
				t.Error("the input was changed")
			}
		})
	}
}

func TestObjectWithoutSecretsIsUnchanged(t *testing.T) {
	object := read(t, `{kind: ConfigMap, metadata: {name: a}, data: {a.yaml: "# why\nz:   1\na: [b]\n", token: ""}, spec: {replicas: 3, automountServiceAccountToken: false}}`)
	if got := (*Masker)(nil).Object(object); !reflect.DeepEqual(got, object) {
		t.Errorf("got %v", got)
	}
}

func TestTextMasksEveryForm(t *testing.T) {
	const secret = `s3"cr&t <value>/9`
	masker := NewMasker([]string{secret + "\n", "abcd1234", "1234wxyz", "tiny", "no"})
	encode := func(text string) string { return base64.StdEncoding.EncodeToString([]byte(text)) }
	for text, want := range map[string]string{
		"a " + secret + " b":     "a (redacted) b",
		encode(secret):           Mask,
		encode(secret + "\n"):    Mask,
		url.QueryEscape(secret):  Mask,
		`"s3\"cr&t <value>/9"`:   `"(redacted)"`,
		"abcd1234wxyz!":          "(redacted)!",
		"tiny destiny, no token": "(redacted) destiny, no token",
		"password: Required":     "password: Required",
	} {
		if got := masker.Text(text); got != want {
			t.Errorf("Text(%q) = %q, want %q", text, got, want)
		}
	}
	for _, user := range []string{"a:", "ab:", "abc:"} {
		if got := masker.Text(encode(user + secret)); !strings.Contains(got, Mask) || len(got) > len(Mask)+12 {
			t.Errorf("after %q: got %q", user, got)
		}
	}
}

func TestLog(t *testing.T) {
	for text, want := range map[string]string{
		`{"msg":"login","password":"a b","user":"u"}`:    `{"msg":"login","password":"(redacted)","user":"u"}`,
		`{"error":"bad {\"token\":\"abc\"}"}`:            `{"error":"bad {\"token\":\"(redacted)\"}"}`,
		`level=info api_key=abc next=1`:                  `level=info api_key=(redacted) next=1`,
		`sent Bearer 0123456789abcdef0123`:               `sent Bearer (redacted)`,
		`failed to get secret: secrets "db" not found`:   `failed to get secret: secrets "db" not found`,
		`cloning ssh://git@example.com/org/repo: denied`: `cloning ssh://git@example.com/org/repo: denied`,
	} {
		if got := (*Masker)(nil).Log(text); got != want {
			t.Errorf("Log(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestSecretValues(t *testing.T) {
	got := SecretValues(read(t, `{kind: Secret, data: {password: aHVudGVy}, stringData: {username: postgres, region: eu-west, other: Zx81kQp02, phrase: plain-long-words, values.yaml: "db:\n  token: abcd\n  mode: fast\n"}}`))
	want := []string{"Zx81kQp02", "abcd", "db:\n  token: abcd\n  mode: fast\n", "hunter", "plain-long-words"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestLongNumberInASecret(t *testing.T) {
	masker := NewMasker(SecretValues(read(t, `{kind: Secret, stringData: {values.yaml: "pin: 48151623\nreplicas: 3\n"}}`)))
	got := masker.Values(map[string]any{"a": int64(48151623), "b": 48151623.0, "c": "--pin=48151623", "d": "4.8151623e+07", "e": int64(3)})
	if want := map[string]any{"a": Mask, "b": Mask, "c": "--pin=" + Mask, "d": Mask, "e": int64(3)}; !reflect.DeepEqual(got, want) {
		t.Errorf("got %v", got)
	}
}

func TestManifest(t *testing.T) {
	const manifest = "---\n# Source: a.yaml\nkind: Secret\nstringData: {password: hunter22}\n---\nkind: Job\nspec: {run: login hunter22}\n---\n{broken: hunter\n"
	want := "---\n# Source: a.yaml\nkind: Secret\nstringData:\n  password: (redacted)\n---\nkind: Job\nspec:\n  run: login (redacted)\n---\n# left out: not a YAML mapping, so it could not be redacted\n"
	if got := NewMasker(ManifestSecretValues(manifest)).Manifest(manifest); got != want {
		t.Errorf("got\n%s", got)
	}
}

func FuzzMasker(f *testing.F) {
	f.Add("hunter22", "a: {password: x}\nb: https://u:p@h\n")
	f.Fuzz(func(t *testing.T, secret, text string) {
		masker := NewMasker([]string{secret})
		masker.Manifest(text)
		if secret != strings.TrimSpace(secret) || len(secret) < shortestFragment || holdsNothing(secret) || strings.ContainsAny(secret, "()") || secret == "redacted" {
			return
		}
		if got := masker.Log(text + secret + text); strings.Contains(got, secret) {
			t.Errorf("%q is left in %q", secret, got)
		}
	})
}
