package text

import "testing"

func TestMisspelt(t *testing.T) {
	for word, want := range map[string]string{
		"readyreplicas": "readyReplicas", "readyReplica": "readyReplicas", "raedyReplicas": "readyReplicas", "readyRepIicas": "readyReplicas",
		"updatedReplicas": "", "unreadyReplicas": "", "readyReplicas": "",
	} {
		if got := Misspelt(word, []string{"readyReplicas"}); got != want {
			t.Errorf("Misspelt(%q) = %q, want %q", word, got, want)
		}
	}
}
