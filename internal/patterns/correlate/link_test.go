package correlate_test

import "testing"

const symptom = `id: down, when: 'has("is down")'`

func TestACauseOnAnAllocation(t *testing.T) {
	b := withRules(t, `id: jam, when: 'has("jammed")', explains: [down]`, symptom)
	b.expect("jam active 1 @a; >down active 1 @a", "0s jammed @a; 5s is down @a")
	b.expect("jam active 1 @a; >down active 1 @a", "0s is down @a; 5s jammed @a") // the cause is often logged late
	b.expect("jam active 1 @a; down active 1 @b", "0s jammed @a; 5s is down @b")
	b.expect("jam active 1 @a; >down active 1 @a", "5s is down @a", "0s jammed @a")
	b.expect("jam active 1 @a; ~down active 1 @a", "0s jammed @a; 3h is down @a")
}

func TestACauseOnANodeAJobOrTheCluster(t *testing.T) {
	cause := func(per string) bench {
		return withRules(t, `id: jam, when: 'has("jammed")', explains: ["do*"], per: `+per, symptom)
	}
	both := "0s jammed ^one; 1s is down @a ^one; 2s is down @b ^two"
	cause("node").expect("jam active 1 ^one; >down active 1 @a ^one; down active 1 @b ^two", both)
	cause("cluster").expect("jam active 1 ^one; >down active 2 @a @b ^one ^two", both)
	cause("job").expect("jam active 1 @a; >down active 1 @b; down active 1 @c",
		placed("a", "shop")+placed("b", "shop")+placed("c", "mail")+"1s jammed @a; 2s is down @b; 3s is down @c")
}

func TestExplainsIsTransitive(t *testing.T) {
	b := withRules(t, `id: jam, when: 'has("jammed")', explains: [stall]`, `id: stall, when: 'has("stalled")', explains: [down]`, symptom)
	b.expect("jam active 1 @a; >down active 1 @a", "0s jammed @a; 1s is down @a")
	b.expect("jam active 1 @a; >stall active 1 @a; >down active 1 @a", "0s is down @a; 1s stalled @a; 2s jammed @a")
}

func TestAnActiveSymptomConfirmsItsCause(t *testing.T) {
	b := withRules(t, `id: jam, when: 'has("jammed")', for: 1m, explains: [down]`, symptom)
	b.expect("jam unconfirmed 1 @a", "0s jammed @a")
	b.expect("jam active 1 @a; >down active 1 @a", "0s jammed @a; 5s is down @a")
}

func TestWhatIsOverOrHarmlessHidesNoFault(t *testing.T) {
	b := withRules(t, `id: jam, per: node, when: 'has("jammed")', clear: {when: 'has("freed")'}, explains: [down]`,
		`id: noise, severity: info, when: 'has("noise")', explains: [down]`, symptom)
	b.expect("down active 1 @a; jam recovered 1", "0s jammed; 5s freed; 5m is down @a")
	b.expect("down active 1 @a; noise active 1 @a", "0s noise @a; 1s is down @a")
}

func TestRulesWithTheSameByAreJoinedWhereItAgrees(t *testing.T) {
	const by = `, capture: {path: fields.path}, by: path`
	b := withRules(t, `id: jam, when: 'has("jammed")', explains: [down]`+by, symptom+by)
	b.expect("jam active 1 @a; >down active 1 @a", "0s jammed @a path=x; 1s is down @a path=x")
	b.expect("jam active 1 @a; down active 1 @a", "0s jammed @a path=x; 1s is down @a path=y")
}

func TestASpecificRuleReplacesAFallback(t *testing.T) {
	b := withRules(t, `id: hook, fallback: true, when: 'has("hook failed")', explains: [down]`,
		`id: jam, when: 'has("jammed")'`, `id: noise, severity: info, when: 'has("noise")'`, symptom)
	b.expect("hook active 1 @a", "0s hook failed @a")
	b.expect("jam active 1 @a", "0s hook failed as it jammed @a")
	b.expect("jam active 1 @a; >down active 1 @a", "0s hook failed as it jammed @a; 1s is down @a")
	b.expect("jam active 1 @a; down active 1 @a", "0s jammed @a; 1s is down @a")
	b.expect("noise active 1 @a", "0s hook failed with noise @a")
	b.expect("jam active 1 @a; noise active 1 @a", "0s jammed with noise @a")
}

func TestAnUnderlyingRuleReplacesTheStepThatFailed(t *testing.T) {
	b := withRules(t, `id: full, underlying: true, when: 'has("disk full")', explains: [save]`,
		`id: pull, when: 'has("pull failed")', explains: [down]`, `id: save, when: 'has("save failed")'`, symptom)
	b.expect("pull active 1 @a", "0s pull failed @a")
	b.expect("full active 1 @a; >down active 1 @a", "0s pull failed as disk full @a; 1s is down @a")
	b.expect("full active 1 @a; >save active 1 @a", "0s save failed as disk full @a")
}
