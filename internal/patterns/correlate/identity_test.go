package correlate_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

const jam = `id: jam, when: 'has("jammed")'`

func TestAPrefixBecomesTheOneIDThatFits(t *testing.T) {
	const paste = "!$ nomad alloc logs -stderr aaaaaaa1 connect-proxy-api; !the socket is jammed"
	b := withRules(t, jam)
	b.expect("jam active 1 @aaaaaaa1", paste)
	b.expect("jam active 1 @a", paste, "0s healthy @a; 0s healthy @b")
	b.expect("jam active 2 @a", paste, "0s jammed @a")
	twin := strings.Replace(allocID("a"), "52c8", "ffff", 1)
	b.expect("jam active 3 @aaaaaaa1 @a @"+twin, paste, "0s jammed @a; 1s jammed alloc_id="+twin)
}

func TestNotEveryUUIDIsAnAllocation(t *testing.T) {
	withRules(t, jam).expect("jam active 1", "0s jammed eval_id="+allocID("a"))
}

func TestNodes(t *testing.T) {
	b := withRules(t, jam+`, per: node, fire: count >= 2, suspect: false`)
	b.expect("", "0s jammed ^one; 1s jammed ^two")
	b.expect("jam active 2 ^one", "0s jammed ^one", "1s jammed ^one")
	b.expect("jam active 2", "0s jammed; 1s jammed")
	b.expect("", "0s jammed", "1s jammed") // lines with no host are of one node per file
	id := allocID("f")
	b.expect("jam active 2 ^one", "0s started client ^one node_id="+id+"; 1s jammed ^one", "2s jammed ^server node_id="+id)
}

func TestJobs(t *testing.T) {
	known := placed("a", "shop") + placed("b", "shop") + placed("c", "mail")
	all := "1s jammed @a; 2s jammed @b; 3s jammed @c"
	withRules(t, jam).expect("jam active 2 @a @b; jam active 1 @c", known+all)
	b := withRules(t, jam+`, per: job, fire: count >= 2, suspect: false`)
	b.expect("jam active 2 @a @b", known+all)
	b.expect("", all)
	b.expect("jam active 2 @a @b", "0s waiting for previous alloc to terminate @b previous_alloc="+allocID("a")+";"+all)
}

func TestTheSameLineFromTwoSourcesCountsOnce(t *testing.T) {
	b := withRules(t, jam)
	b.expect("jam active 1 @a", "0s jammed @a", "0s jammed @a")
	b.expect("jam active 1 @a ^one", "0s jammed @a ^one", "0s jammed @a")
	b.expect("jam active 2 @a", "0s jammed @a; 0s jammed @a")
	b.expect("jam active 2 @a", "0s jammed @a", "1s jammed @a")
	b.expect("jam active 2 @a @b", "0s jammed @a", "0s jammed @b")
	b.expect("jam active 2 ^one ^two", "0s jammed ^one", "0s jammed ^two")
}

func TestAdviceIsFilledIn(t *testing.T) {
	b := withRules(t, jam+`, capture: {part: fields.part}, title: "{{part|Something}} is jammed", fix: "Stop {{alloc}} of {{job}} on {{node}}.",
		affects: {nomad: "< 1.5"}, hint: "Upgrade."`)
	var got []string
	for _, f := range b.run(placed("a", "shop") + "1s jammed @a ^one part=door; 2s jammed").Findings() {
		got = append(got, f.Title+": "+f.Fix)
	}
	for _, version := range []string{"1.4.9", "1.5.0"} {
		got = append(got, b.run("!Nomad v" + version + "; 0s jammed").Findings()[0].Fix[:4])
	}
	want := []string{"door is jammed: Stop aaaaaaa1 of shop on one.", "Something is jammed: Stop <alloc> of <job> on <node>.", "Upgr", "Stop"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestEvidenceIsCappedAndShowsEachSignal(t *testing.T) {
	b := withRules(t, `id: jam, fire: 'jammed >= 1 && broke >= 1', signals: {jammed: {when: 'has("jammed")'}, broke: {when: 'has("broke")'}}`)
	f := b.run(strings.Repeat("0s jammed;", 500) + "1s broke").Findings()[0]
	if f.Count != 501 || len(f.Evidence) > 10 || f.Evidence[0].Line != 1 || f.Evidence[1].Line != 501 {
		t.Errorf("count %d, evidence %+v", f.Count, f.Evidence)
	}
}

func TestWhatTheCapsDropIsCountedAndSaid(t *testing.T) {
	const allocs = 60_000
	var script strings.Builder
	for i := range allocs {
		fmt.Fprintf(&script, "0s jammed alloc_id=%08x-52c8-4e07-9d13-7b6f0a2c4e98;", 0xa0000000+uint32(i))
	}
	r := withRules(t, jam, `id: leak, when: 'has("leaking")'`).run(script.String() + "1s leaking @b").Report()
	if len(r.Findings) != 2 || r.Findings[0].Count != allocs || len(r.Findings[0].Allocs) >= allocs {
		t.Fatalf("%d findings, the first with %d records on %d allocations", len(r.Findings), r.Findings[0].Count, len(r.Findings[0].Allocs))
	}
	if !slices.Equal(r.Findings[1].Allocs, []string{allocID("b")}) {
		t.Errorf("a flood on one rule cost another its allocation: %v", r.Findings[1].Allocs)
	}
	if unlisted := fmt.Sprintf("%d records are counted", allocs-len(r.Findings[0].Allocs)); !strings.Contains(strings.Join(r.Notes, " "), unlisted) {
		t.Errorf("no %q in %q", unlisted, r.Notes)
	}
}

func TestALineWithNoAllocationJoinsTheOneJobThatFailsAlike(t *testing.T) {
	b := withRules(t, jam)
	if findings := b.run(placed("a", "shop") + "1s jammed; 2s jammed @a").Findings(); len(findings) != 1 || findings[0].Count != 2 {
		t.Errorf("with one job: %+v", findings)
	}
	if findings := b.run(placed("a", "shop") + placed("b", "mail") + "1s jammed; 2s jammed @a; 3s jammed @b").Findings(); len(findings) != 3 {
		t.Errorf("with two jobs: %+v", findings)
	}
}

func TestCommandsInAdviceNameTheNamespace(t *testing.T) {
	const fix = "Run `nomad alloc logs -stderr {{alloc}}`, `nomad job periodic force web` and `nomad node status -self`."
	b := withRules(t, `id: boom, when: has("went boom"), fix: '`+fix+`'`)
	check := func(first, second, want string) {
		t.Helper()
		in := func(letter, namespace string) string {
			return strings.Replace(placed(letter, "web"), ";", " namespace="+namespace+";", 1)
		}
		if got := b.run(in("a", first) + in("b", second) + "1s went boom @a; 2s went boom @b").Findings()[0].Fix; got != want {
			t.Errorf("in %s and %s: %s", first, second, got)
		}
	}
	plain := strings.Replace(fix, "{{alloc}}", "aaaaaaa1", 1)
	check("shop", "shop", "Run `nomad alloc logs -namespace=shop -stderr aaaaaaa1`, `nomad job periodic force -namespace=shop web` and `nomad node status -self`.")
	check("default", "default", plain)
	check("shop", "bank", plain)
	check("a$(b)c", "a$(b)c", plain)
}
