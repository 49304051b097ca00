package consume

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/allocwatch/allocwatch/internal/config"
	"github.com/allocwatch/allocwatch/internal/ingest/kafka"
	"github.com/allocwatch/allocwatch/internal/pipeline"
)

func TestAppendLines(t *testing.T) {
	check := func(value, want string, wantErr error) {
		t.Helper()
		if got, err := appendLines([]byte("before\n"), []byte(value)); string(got) != "before\n"+want || err != wantErr { //nolint:errorlint // They are not wrapped.
			t.Errorf("got %q and %v, want %q and %v", got, err, want, wantErr)
		}
	}
	for _, text := range []string{"line", "caf\xe9 in Latin-1", "\x1b[31mred\x1b[0m", "\x00\x00after a crash", "\ufeffmarked", `{"a":1} and more`, "[2031-01-02 03:04:05.678][1][info]"} {
		check(text, text+"\n", nil)
	}
	check("", "", nil)
	check("two\nlines\n", "two\nlines\n", nil)
	check(`{"message":"half`, `{"message":"half`+"\n", errTruncated)
	check("\x82\xa3log\xa4line", "", errBinary) // MessagePack
	var packed bytes.Buffer
	_ = gzip.NewWriter(&packed).Close()
	check(packed.String(), "", errBinary)
}

func TestLongLinesAreCut(t *testing.T) {
	data, cut := cutLongLines([]byte("old\nfirst\n"+strings.Repeat("x", 3*pipeline.MaxLine)+"\nlast\n"), len("old\n"))
	if want := "old\nfirst\n" + strings.Repeat("x", pipeline.MaxLine) + "\nlast\n"; string(data) != want || cut != 1 {
		t.Errorf("cut %d lines, and left %d bytes of %d", cut, len(data), len(want))
	}
}

func FuzzAppendLines(f *testing.F) {
	for _, seed := range []string{"line", `[{"message":"a"}]`, "\n\x02\x12\x00", `"quoted"`, `{"resourceLogs":[`, "__CURSOR=a\nMESSAGE=b\n"} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, value []byte) {
		got, _ := appendLines([]byte("before\n"), value)
		if !bytes.HasPrefix(got, []byte("before\n")) || !bytes.HasSuffix(got, []byte("\n")) {
			t.Errorf("got %q", got)
		}
	})
}

// A record of several messages gives one signal with its first offset, wherever a fetch ends.
func TestFetchesMayEndAnywhere(t *testing.T) {
	c := config.Default()
	c.Rules = []string{"testdata/rules.yaml"}
	options, err := pipeline.OptionsOf(c)
	if err != nil {
		t.Fatal(err)
	}
	matcher := pipeline.NewMatcher(options)
	for seed := range uint64(50) {
		random := rand.New(rand.NewPCG(seed, 0))
		w := window{labels: config.KafkaLabels{Host: config.FromKey}, streams: map[writerName]*stream{}}
		d := newDraft(kafka.Partition{Topic: "logs"}, 0)
		var want, got []string
		offset := int64(0)
		for range 60 {
			host, head := fmt.Sprint("host-", random.IntN(3)), "2031-04-05T06:07:08.000Z [ERROR] client: "
			values := [][]string{
				{head + "ledger entry refused"},
				{head + "failed: error=", "  | 1 error occurred:", "  | ledger entry refused"},
				{head + "other\n" + head + "other\n" + head + "ledger entry refused"},
			}[random.IntN(3)]
			want = append(want, fmt.Sprint(offset, host))
			for _, value := range values {
				if err := w.add(&kafka.Message{Offset: offset, Key: []byte(host), Value: []byte(value)}); err != nil {
					t.Fatal(err)
				}
				if offset += 1 + random.Int64N(2); random.IntN(3) == 0 {
					w.match(w.settled(offset), matcher, d.add)
				}
			}
		}
		w.match(offset, matcher, d.add)
		for _, s := range d.digests(1)[0].Batch.Signals {
			if strings.Contains(s.Text, "ledger") && strings.HasPrefix(s.Text, "2031") {
				got = append(got, fmt.Sprint(s.Line, s.Host))
			}
		}
		if !slices.Equal(got, want) || w.size != 0 || len(w.streams) > 1 {
			t.Fatalf("seed %d: got %v, want %v, with %d bytes of %d writers left", seed, got, want, w.size, len(w.streams))
		}
	}
}
