package rules

// upgradeRules are the rules about retries and upgrades.
var upgradeRules = []Rule{retryDeletes, retryFails}
