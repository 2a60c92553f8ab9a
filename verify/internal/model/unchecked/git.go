package unchecked

// The reasons that lie in the state of the Git checkout.
var (
	GitUnreadable = define("git-unreadable", "Git cannot be asked about the checkout",
		"Git tells which files no clone has, and which Flux source is this repo. Install it. If the checkout belongs to another user, "+
			"as in many CI containers, run `git config --global --add safe.directory DIR`.")
	SubmoduleAbsent = define("submodule-absent", "A Git submodule that Flux would fetch is not checked out",
		"Run `git submodule update --init --recursive`, or set submodules: recursive in actions/checkout. "+
			"For a diff that removes a submodule, do so on the base revision first.")
)
