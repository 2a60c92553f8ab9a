package fleet

// MinorLag is by how much the minor version of kustomize-controller or helm-controller is behind Flux's: Flux 2.9 has 1.9 and 1.6.
func MinorLag(component string) int {
	if component == HelmController {
		return 3
	}
	return 0
}
