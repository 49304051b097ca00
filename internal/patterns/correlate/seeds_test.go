package correlate_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// Seeds are used only once a log has proved long, so the same lines must give the same findings after a long healthy start.
func TestWaitingSignalsChangeNoFinding(t *testing.T) {
	rules := []string{
		`id: ordered, within: 1m, suspect: "false", fire: 'before(stop, kill) && kill >= 2', ` +
			`signals: {stop: {when: 'has("stopping")', context: true}, kill: {when: 'has("killed off")'}}`,
		`id: looping, within: 1m, fire: 'gone >= 3 * distinct(gone, "name")', suspect: 'gone >= 2 * distinct(gone, "name") && gone > 0', ` +
			`signals: {gone: {when: 'has("removed")', capture: {name: fields.name}}}, clear: {when: 'has("restarted")'}`,
	}
	random := rand.New(rand.NewPCG(8, 9))
	var calm, script strings.Builder
	for i := range 5000 {
		fmt.Fprintf(&calm, "0s stopping alloc_id=%08x-52c8-4e07-9d13-7b6f0a2c4e98;", 0xa0000000+uint32(i))
	}
	for i := range 1200 {
		word := []string{"stopping", "killed off", "removed", "removed", "restarted"}[random.IntN(5)]
		fmt.Fprintf(&script, "%dms %s name=%d alloc_id=%08x-52c8-4e07-9d13-7b6f0a2c4e98;", 3600_000+i*40, word, random.IntN(2), 0x70000000+random.IntN(200))
	}
	verdicts := func(lines string) (all []string) {
		for _, f := range withRules(t, slices.Clone(rules)...).run(strings.TrimSuffix(lines, ";")).Report().Findings {
			all = append(all, fmt.Sprint(f.Rule, f.Status, f.Count, slices.Sorted(slices.Values(f.Allocs))))
		}
		return slices.Sorted(slices.Values(all))
	}
	if got, want := verdicts(calm.String()+script.String()), verdicts(script.String()); len(want) < 3 || !slices.Equal(got, want) {
		t.Errorf("got %v\nwant %v", got, want)
	}
}
