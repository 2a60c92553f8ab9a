package refs

import (
	"math/rand/v2"
	"testing"
)

func TestSlips(t *testing.T) {
	for pair, want := range map[[2]string]bool{
		{"api-confg", "api-config"}: true, {"app-secrets", "app-secret"}: true, {"LOG-LEVEL", "log_level"}: true, {"ledgar", "ledger"}: true,
		{"db-ro", "db-rw"}: false, {"db-r", "db-rw"}: false, {"gp2", "gp3"}: false, {"sonarr4", "sonarr"}: false, {"web-api", "web-app"}: false,
		{"same", "same"}: false, {"", "a"}: false,
	} {
		if got := isSlip(pair[0], pair[1]); got != want {
			t.Errorf("isSlip(%q, %q) = %v", pair[0], pair[1], got)
		}
	}
}

func TestTheIndexFindsWhatAScanFinds(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	word := func() string {
		letters := make([]byte, 3+random.IntN(4))
		for i := range letters {
			letters[i] = "aab-"[random.IntN(4)]
		}
		return string(letters)
	}
	found := 0
	for range 2000 {
		names, asked := []string{word(), word(), word()}, word()
		indexed, scanned := newSpeller(names).misspelt(asked), Misspelt(asked, names)
		if (indexed == "") != (scanned == "") {
			t.Fatalf("for %q among %q the index gives %q and a scan %q", asked, names, indexed, scanned)
		}
		if indexed != "" {
			found++
		}
	}
	if found == 0 {
		t.Error("no word was a slip")
	}
}
