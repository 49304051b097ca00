package patterns

// The keys that the loader knows, for the test of the schema.
var RuleKeys, TestKeys = ruleKeys, testKeys
