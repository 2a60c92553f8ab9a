package report

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"
)

// chromium drives one tab over the DevTools pipe, which needs no library and no port.
type chromium struct {
	t        *testing.T
	requests *os.File
	replies  *bufio.Reader
	session  string
	lastID   int
	loads    int
}

type devToolsMessage struct {
	ID     int             `json:"id"`
	Method string          `json:"method"`
	Params json.RawMessage `json:"params"`
	Result json.RawMessage `json:"result"`
	Error  json.RawMessage `json:"error"`
}

func startChromium(t *testing.T) *chromium {
	if os.Getenv("FLUXGATE_BROWSER") != "1" {
		t.Skip("set FLUXGATE_BROWSER=1 to test the page in Chromium")
	}
	program, err := exec.LookPath("chromium")
	check(t, err)
	// Chromium's children may still write to the profile as it ends, which would fail t.TempDir.
	profile, err := os.MkdirTemp("", "fluxgate-chromium-")
	check(t, err)
	args := []string{
		"--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
		"--disable-component-update", "--disable-sync", "--remote-debugging-pipe", "--window-size=1400,900", "--user-data-dir=" + profile,
	}
	if os.Geteuid() == 0 {
		args = append(args, "--no-sandbox")
	}
	theirIn, requests, err := os.Pipe()
	check(t, err)
	replies, theirOut, err := os.Pipe()
	check(t, err)
	deadline := time.Now().Add(3 * time.Minute)
	ctx, cancel := context.WithDeadline(context.Background(), deadline)
	command := exec.CommandContext(ctx, program, args...)
	command.ExtraFiles = []*os.File{theirIn, theirOut}
	check(t, command.Start())
	_, _, _ = theirIn.Close(), theirOut.Close(), replies.SetReadDeadline(deadline)
	t.Cleanup(func() {
		// Chromium ends when its pipe closes.
		_, _, _ = requests.Close(), command.Wait(), replies.Close()
		cancel()
		_ = os.RemoveAll(profile)
	})

	c := &chromium{t: t, requests: requests, replies: bufio.NewReader(replies)}
	var tab struct{ TargetID, SessionID string }
	c.call("Target.createTarget", map[string]any{"url": "about:blank"}, &tab)
	c.call("Target.attachToTarget", map[string]any{"targetId": tab.TargetID, "flatten": true}, &tab)
	c.session = tab.SessionID
	for _, domain := range []string{"Page", "Runtime", "Log", "Network"} {
		c.call(domain+".enable", map[string]any{}, &tab)
	}
	return c
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// next reads one message. An exception, a logged fault or a request for anything but the page fails the test.
func (c *chromium) next() devToolsMessage {
	data, err := c.replies.ReadBytes(0)
	check(c.t, err)
	var message devToolsMessage
	check(c.t, json.Unmarshal(data[:len(data)-1], &message))
	switch message.Method {
	case "Page.loadEventFired":
		c.loads++
	case "Runtime.exceptionThrown", "Log.entryAdded":
		c.t.Errorf("%s: %s", message.Method, message.Params)
	case "Network.requestWillBeSent":
		if !bytes.Contains(message.Params, []byte(`"type":"Document"`)) && !bytes.Contains(message.Params, []byte(`"url":"data:`)) {
			c.t.Errorf("the page is not self-contained: %s", message.Params)
		}
	}
	return message
}

func (c *chromium) call(method string, params map[string]any, result any) {
	c.lastID++
	request := map[string]any{"id": c.lastID, "method": method, "params": params}
	if c.session != "" {
		request["sessionId"] = c.session
	}
	encoded, err := json.Marshal(request)
	check(c.t, err)
	_, err = c.requests.Write(append(encoded, 0))
	check(c.t, err)
	reply := c.next()
	for reply.ID != c.lastID {
		reply = c.next()
	}
	if reply.Error != nil {
		c.t.Fatalf("%s: %s", method, reply.Error)
	}
	check(c.t, json.Unmarshal(reply.Result, result))
}

func (c *chromium) open(page Page, opts Options) {
	var out bytes.Buffer
	check(c.t, WriteHTML(&out, page, opts))
	file := filepath.Join(c.t.TempDir(), "page.html")
	check(c.t, os.WriteFile(file, out.Bytes(), 0o644))
	c.want("document.readyState", "complete")
	before := c.loads
	c.call("Page.navigate", map[string]any{"url": "file://" + file}, &struct{}{})
	for c.loads == before {
		c.next()
	}
}

// want evaluates a script in the page and compares its last value, as a string.
func (c *chromium) want(script, want string) {
	c.t.Helper()
	quoted, _ := json.Marshal(script)
	var reply struct {
		Result struct{ Value, Description string }
	}
	c.call("Runtime.evaluate", map[string]any{"expression": "String(eval(" + string(quoted) + "))"}, &reply)
	if reply.Result.Value != want {
		c.t.Errorf("%s\n got %q %s\nwant %q", script, reply.Result.Value, reply.Result.Description, want)
	}
}
