package ruleid

// FailureUnheard is the rule about who hears of a failure.
const FailureUnheard = "failure-unheard"
