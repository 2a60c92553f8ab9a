package ruleid

// The rules about health expressions and their labels.
const (
	ContractBreaksCRD     = "contract-breaks-crd"
	FixtureBreaksContract = "fixture-breaks-contract"
	FixturesIncomplete    = "fixtures-incomplete"
	GateComponentBroken   = "gate-component-broken"
	GateDuplicate         = "gate-duplicate"
	GateFailsEarly        = "gate-fails-early"
	GateFailsFixture      = "gate-fails-fixture"
	GateFileInvalid       = "gate-file-invalid"
	GateGenerationDecides = "gate-generation-decides"
	GateInvalid           = "gate-invalid"
	GateNeverFails        = "gate-never-fails"
	GateNeverPasses       = "gate-never-passes"
	GateNeverRuns         = "gate-never-runs"
	GatePassesEarly       = "gate-passes-early"
	GateRaisesError       = "gate-raises-error"
	GateTypeError         = "gate-type-error"
	GateUnknownField      = "gate-unknown-field"
	GateUnknownValue      = "gate-unknown-value"
	HealthKindNotServed   = "health-kind-not-served"
	LabelInvalid          = "label-invalid"
	LabelWithoutEffect    = "label-without-effect"
	MutantSurvived        = "mutant-survived"
	ReadyExprInvalid      = "ready-expr-invalid"
	ReadyExprPassesEarly  = "ready-expr-passes-early"
)
