package contents

import (
	"testing"

	"github.com/fluxgate/fluxgate/verify/internal/model/catalogue"
)

func TestTheTableMeetsTheRulesOfAContract(t *testing.T) {
	all := []catalogue.Links{{References: table().Pod}, {References: table().Container}, {References: table().Values}, {References: table().Policy}}
	for _, entry := range table().Kinds {
		all = append(all, entry.Links)
	}
	for _, links := range all {
		if line, cause := links.Fault(); cause != "" {
			t.Errorf("links.yaml:%d: %s", line, cause)
		}
	}
}
