package ruleid

// The rules about rendering charts.
const (
	ChartMissing          = "chart-missing"
	OutputDependsOnLookup = "output-depends-on-lookup"
	RenderFailed          = "render-failed"
	ValuesBreakSchema     = "values-break-schema"
	ValuesInvalid         = "values-invalid"
	ValuesMissing         = "values-missing"
	ValuesTargetPath      = "values-target-path"
)
