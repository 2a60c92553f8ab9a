package diff

import (
	"fmt"

	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/fluxgate/fluxgate/verify/internal/analysis/prereq"
	"github.com/fluxgate/fluxgate/verify/internal/base/fieldpath"
	"github.com/fluxgate/fluxgate/verify/internal/model/contents"
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/fleet"
	"github.com/fluxgate/fluxgate/verify/internal/model/ruleid"
)

// checkResize stands in for the admission plugin that needs the claim's class, which the dry run's server does not hold.
func (c *comparison) checkResize(old, now *fleet.Object) {
	if now.Key().GroupKind != fleet.KindPVC || now.Marked("ssa", "ifnotpresent") || now.Marked("ssa", "ignore") || now.Marked("reconcile", "disabled") {
		return
	}
	path := []any{"spec", "resources", "requests", "storage"}
	before, errBefore := resource.ParseQuantity(contents.Scalar(fieldpath.Get(old.Object, path...)))
	after, errAfter := resource.ParseQuantity(contents.Scalar(fieldpath.Get(now.Object, path...)))
	if errBefore != nil || errAfter != nil || after.Cmp(before) <= 0 {
		return
	}
	name, stated := fieldpath.Get(old.Object, "spec", "storageClassName").(string)
	if !stated {
		name = prereq.DefaultClass(c.items())
	}
	class := c.after.Find(now.Applier.Target, fleet.Key{GroupKind: contents.KindStorageClass, Name: name})
	if class != nil && class.Object["allowVolumeExpansion"] != true {
		c.report(ruleid.ImmutableField, finding.Error, now.Finding(
			fmt.Sprintf("it grows from %s to %s, which its StorageClass %s does not allow", &before, &after, name),
			"Set `allowVolumeExpansion: true` on the class if its driver can expand volumes, or undo this change.", path...))
	}
}
