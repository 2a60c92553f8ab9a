package rules

import (
	"github.com/fluxgate/fluxgate/verify/internal/model/finding"
	"github.com/fluxgate/fluxgate/verify/internal/model/ruleid"
)

// gateRules are the rules about health expressions.
var gateRules = append([]Rule{
	gateDuplicate, gateNeverRuns, kindNotServed, readyExprInvalid, readyExprPassesEarly, labelInvalid, labelWithoutEffect,
	waitNeedsDependant, waitNeedsPerson,

	fromAudit(ruleid.GateInvalid, finding.Error, finding.NeverStarts, "A gate's expression is empty or does not parse",
		"The API server accepts it, and the controller then stalls the object with InvalidCELExpression before it applies anything, even where waiting is off.\n\n"+
			"An entry has the keys apiVersion, kind, current, failed and inProgress, and no others. `fluxgate eval --gates FILE` tries one on an object."),
	fromAudit(ruleid.GateUnknownField, finding.Error, finding.NeverStarts, "A gate reads a variable or field that the object never has",
		"Flux parses a gate and does not type-check it, so a wrong name shows only as an object that stays Unknown until the timeout. "+
			"The variables are the object's own top-level keys; there is no `self`.\n\n"+
			"Correct the name. It is a warning where the field is guarded and may belong to another version of the operator."),
	fromAudit(ruleid.GateUnknownValue, finding.Warning, finding.ReadyLies, "A gate compares a field with a value that is never written",
		"The contract or the CRD's enum lacks the value, or has it in another case. In `current` the object then never passes, which is an error; in `failed` a real failure goes unnoticed.\n\n"+
			"Use one of the values that the finding lists."),
	fromAudit(ruleid.GateTypeError, finding.Error, finding.NeverStarts, "A gate mixes types, or calls a function that Flux lacks",
		"Values of different types are never equal, and a result that is not true or false is an error at every poll. "+
			"Flux has standard CEL, optional types and the strings, sets and encoders extensions, and none of the Kubernetes libraries.\n\n"+
			"Give both sides one type. A condition's status is a string."),
	fromAudit(ruleid.GateFailsFixture, finding.Error, finding.ReadyLies, "A gate gives the wrong verdict for one of its own fixtures",
		"A gate that a label asks for, or that has fixtures in the repo, is held to every step of them, as it is built for each cluster.\n\n"+
			"Correct the expression or the patch that changed it. If the step is wrong about the operator, correct the step."),
	fromAudit(ruleid.GateNeverPasses, finding.Error, finding.NeverStarts, "A gate passes none of the healthy statuses that its operator writes",
		"The wait then ends in a timeout or a failure although the object works.\n\nCompare the expression with the status that the finding shows."),
	fromAudit(ruleid.GatePassesEarly, finding.Warning, finding.ReadyLies, "A gate passes an object that is not ready",
		"The usual causes are `filter(...).all(...)`, which is true while no condition matches, and a condition left over from an earlier generation.\n\n"+
			"Use `exists`, and compare the condition's observedGeneration with metadata.generation where the operator fills it."),
	fromAudit(ruleid.GateFailsEarly, finding.Warning, finding.SlowDay, "A gate fails an object that is only starting or retrying",
		"One poll with `failed` true ends the wait. Ready=False is normal while most objects start, and `filter(...).all(...)` is true while no condition matches.\n\n"+
			"Fail only on the reasons that need a person, or leave `failed` out and rely on the timeout."),
	fromAudit(ruleid.GateRaisesError, finding.Note, finding.SlowDay, "A gate raises an error where a field is absent",
		"An error makes the object Unknown, and polling goes on. On a new object that clears by itself, and is a note. "+
			"Where `failed` or `inProgress` needs a field that a healthy object lacks, `current` is never reached.\n\n"+
			"Guard the field with has() or orValue(). A missing `status` cannot be guarded, and does no harm."),
	fromAudit(ruleid.GateNeverFails, finding.Warning, finding.SlowDay, "A gate's failed expression never decides",
		"No status that the operator is known to write reaches it, often because `inProgress` is tried first and matches. A real failure then costs the whole timeout.\n\n"+
			"Test a state that the operator does write, or remove the expression."),
	fromAudit(ruleid.GateGenerationDecides, finding.Note, finding.SlowDay, "An always-true gate does not override a lagging observedGeneration",
		"Flux compares status.observedGeneration with metadata.generation before it runs any expression.\n\n"+
			"If the operator can leave that field behind for good, no gate helps: take the object out of the wait."),
}, proofRules...)

// proofRules are about a gate's own directory. Package proof reports them, in test and in verify.
var proofRules = []Rule{
	{
		ID: ruleid.GateFileInvalid, Severity: finding.Error, Summary: "A contract, gate or fixtures file cannot be read",
		Explanation: "The file is not valid YAML, has a key that its format lacks, or is of a newer version. The gate is then not proved.\n\n" +
			"docs/writing-a-gate.md describes the formats, and schemas/ holds their JSON Schemas.",
	},
	{
		ID: ruleid.GateComponentBroken, Severity: finding.Error, Summary: "A gate's component does not do what its label promises",
		Explanation: "Built alone, it must append its one entry to each labelled HelmRelease and Kustomization, keep their own entries, touch nothing else, " +
			"and give a release the poller and RetryOnFailure on both actions.\n\nStart from what `fluxgate new gate` writes.",
	},
	{
		ID: ruleid.FixtureBreaksContract, Severity: finding.Error, Summary: "A fixture shows what the operator never writes, or expects the wrong thing of its state",
		Explanation: "A gate that passes made-up statuses proves nothing about real ones.\n\n" +
			"Correct the step. If the operator's source shows that it does write this, add it to the contract.",
	},
	{
		ID: ruleid.ContractBreaksCRD, Severity: finding.Error, Summary: "A contract or fixture disagrees with the kind's CRD",
		Explanation: "The API server would drop or refuse the field, so no real object has it.\n\n" +
			"Correct the name or type. Give a field `versions` if only some versions of the operator have it.",
	},
	{
		ID: ruleid.FixturesIncomplete, Harm: finding.ReadyLies, Severity: finding.Error, Summary: "A gate's fixtures leave out a required state",
		Explanation: "Gates go wrong in the states that nobody tried: the first status, the moment after an edit, the stale failure after a fix.\n\n" +
			"Add a step for each state named, or list it under `absent` with the reason why the operator does not have it.",
	},
	{
		ID: ruleid.MutantSurvived, Harm: finding.ReadyLies, Severity: finding.Error, Summary: "A gate can be broken without any fixture noticing",
		Explanation: "`fluxgate test --mutate` makes small changes to each expression. One that changes no verdict marks a clause that is untested, or that does nothing.\n\n" +
			"Add the step that the finding describes, remove the clause, or list the mutant under `equivalent` with a reason.",
	},
}
