package reshape

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"google.golang.org/protobuf/encoding/protowire"

	"github.com/allocwatch/allocwatch/internal/ingest"
)

// A sample is an input, and its lines, each after the number that it had. If it is broken, err is part of the error.
type sample struct {
	name, in, format, err string
	lines                 []string
}

func is(name, in, format string, lines ...string) sample {
	return sample{name: name, in: in, format: format, lines: lines}
}

func (s sample) broken(err string) sample {
	s.err = err
	return s
}

func field(number protowire.Number, parts ...[]byte) []byte {
	return protowire.AppendBytes(protowire.AppendTag(nil, number, protowire.BytesType), slices.Concat(parts...))
}

// otlpRequest spells out the field numbers of the OTLP specification, so as not to share a mistake with the decoder.
func otlpRequest(bodies ...string) string {
	var records []byte
	for _, body := range bodies {
		records = append(records, field(2, binary.LittleEndian.AppendUint64([]byte{1<<3 | 1}, 1741064767e9), field(5, field(1, []byte(body))))...)
	}
	return string(field(1, field(1, field(1, field(1, []byte("host.name")), field(2, field(1, []byte("rack-2"))))), field(2, records)))
}

func otlpLine(number int, body string) string {
	return fmt.Sprintf(`%d {"timestamp":"1741064767000000000","host.name":"rack-2","line":%q}`, number, body)
}

const (
	otlpResource = `"resource":{"attributes":[{"key":"host.name","value":{"stringValue":"rack-2"}}]}`
	otlpScopes   = `"scopeLogs":[{"logRecords":[{"timeUnixNano":"1741064767000000000","body":{"stringValue":"a"}},` +
		`{"observedTimeUnixNano":1741064767000000000,"body":{"kvlistValue":{"values":[{"key":"MESSAGE","value":{"stringValue":"b"}}]}}}]}]`
	otlpJSON = `{"resourceLogs":[{` + otlpResource + "," + otlpScopes + "}]}"
	header   = "Tue 2025-03-04 05:06:07.000000 UTC [s=0a;i=1;b=0b;m=1;t=62f7d3af7cdc0;x=0c]\n"
)

var samples = []sample{
	is("array", `[{"log":"a"}, {"log":"]"}]`, "JSON array", `1 {"log":"a"}`, `2 {"log":"]"}`),
	is("array of lines", `["a\nb", "c"]`, "JSON array", "1 a", "2 b", "3 c"),
	is("indented, among text", "Title\n{\n  \"log\": \"a\"\n}\n[INFO] b\n{\n  \"log\": \"c\"\n}\n", "indented JSON", "1 Title", `2 {"log":"a"}`, "5 [INFO] b", `6 {"log":"c"}`),
	is("a broken object", "{\n \"log\": \"a\n{\n \"log\": \"b\"\n}\n", "indented JSON", "1 {", `2  "log": "a`, `3 {"log":"b"}`),
	is("truncated array", "[\n{\"log\":\"a\"},\n", "JSON array", `2 {"log":"a"}`).broken("truncated at line 3"),
	is("array cut inside a record", `[{"log":"a"},{"log":"b`, "JSON array", `1 {"log":"a"}`, `2 {"log":"b`).broken("truncated at line 1"),
	is("sequence", "\x1e{\"MESSAGE\":\"a\"}\n\x1e{\"MESSAGE\":\"b\"}\n", "JSON sequence", `1 {"MESSAGE":"a"}`, `2 {"MESSAGE":"b"}`),
	is("Loki", `{"streams":[{"stream":{"app":"x"},"values":[["2","b"],["1","a"]]}]}`, formatLoki,
		`1 {"timestamp":"1","app":"x","line":"a"}`, `2 {"timestamp":"2","app":"x","line":"b"}`),
	is("Elasticsearch", `{"took":1,"hits":{"hits":[{"_id":"1","_source":{"message": "a"}}]}}`, formatElastic, `1 {"message":"a"}`),

	is("OTLP", otlpJSON, formatOTLP, otlpLine(1, "a"), otlpLine(2, "b")),
	is("OTLP with its resource last", `{"resourceLogs":[{`+otlpScopes+","+otlpResource+"}]}", formatOTLP, otlpLine(1, "a"), otlpLine(2, "b")),
	is("truncated OTLP", otlpJSON[:len(otlpJSON)-30], formatOTLP, otlpLine(1, "a")).broken("the batch at line 1"),
	is("protobuf", otlpRequest("a", "b"), "OTLP protobuf", otlpLine(1, "a"), otlpLine(2, "b")),
	is("protobuf from the file exporter", "\x00\x00\x00\x2d"+otlpRequest("a")+"\x00\x00\x00\x2d"+otlpRequest("b"), "OTLP protobuf", otlpLine(1, "a"), otlpLine(2, "b")),
	is("truncated protobuf", strings.TrimSuffix(otlpRequest("a", "bcd"), "cd"), "OTLP protobuf", otlpLine(1, "a"), otlpLine(2, "b")).broken("truncated or corrupt after 2"),

	is("export", "__CURSOR=c\nMESSAGE=a\n\n__CURSOR=d\nMESSAGE\n\x03\x00\x00\x00\x00\x00\x00\x00b\nc\n_PID=4\n\n__CURSOR=e\nMESSAGE=f\n", "journal export",
		`2 {"__CURSOR":"c","MESSAGE":"a"}`, `5 {"__CURSOR":"d","MESSAGE":"b\nc","_PID":"4"}`, `11 {"__CURSOR":"e","MESSAGE":"f"}`),
	is("truncated export", "__CURSOR=c\nMESSAGE=a\n\n__CURSOR=d\nMESSAGE\n\x03\x00", "journal export",
		`2 {"__CURSOR":"c","MESSAGE":"a"}`, `5 {"__CURSOR":"d","MESSAGE":""}`).broken("truncated in the entry at line 5"),
	is("verbose", "-- Boot 0b --\n"+header+"    _PID=4\n    MESSAGE=a\n              | b\n", "journal verbose",
		"1 -- Boot 0b --", `4 {"__REALTIME_TIMESTAMP":"1741064767000000","_PID":"4","MESSAGE":"a\n  | b"}`),

	is("CSV", "Time,Host,Message\r\nt1,rack-2,\"[WARN] a, \"\"b\"\"\r\nc\"\r\n\r\nt2,rack-3,[INFO] d, e\r\n", "CSV",
		`2 {"timestamp":"t1","host":"rack-2","line":"[WARN] a, \"b\""}`, `3  {"timestamp":"t1","host":"rack-2","line":"c"}`,
		`5 {"timestamp":"t2","host":"rack-3","line":"[INFO] d, e"}`),
	is("CSV with an unknown name for the log", "Date;Eintrag\nt1;[WARN] a\n", "CSV", `2 {"timestamp":"t1","line":"[WARN] a"}`),
	is("CSV with no known name", "Zeit;Meldung\nt1;\"[WARN] a \"\"b\"\"\"\n", "CSV", `2 {"Zeit":"t1","line":"[WARN] a \"b\""}`),
	is("CSV with no message column", "time,count\nt1,3\n", "CSV with no message column, read as text", "1 time,count", "2 t1,3"),
	is("CSV with spaces", "time, host, message\nt1, rack-2, \"[WARN] a\"\n", "CSV", `2 {"timestamp":"t1","host":"rack-2","line":"[WARN] a"}`),
	is("CSV with no messages", "time,message\nt1,\nt2,\n", "CSV").broken(`the CSV column "message"`),
	is("CSV of parsed lines", "time,level,module,message,error\nt1,warn,client,no route,EOF\n", "CSV",
		`2 {"timestamp":"t1","line":"[WARN] client: no route: error=\"EOF\""}`),
	is("CSV with a quote that is never closed", "time,message\nt1,[INFO] a\nt2,[INFO] b\nt3,\"[WARN] c\nt4,[INFO] d\n", "CSV",
		`2 {"timestamp":"t1","line":"[INFO] a"}`, `3 {"timestamp":"t2","line":"[INFO] b"}`, `4 t3,"[WARN] c`, "5 t4,[INFO] d"),

	is("newest first", "Mar 04 05:06:10 h a[1]: d\nMar 04 05:06:09 h a[1]: c\nMar 04 05:06:08 h a[1]: [WARN] b\n    more\nMar 04 05:06:07 h a[1]: a", "log, newest first",
		"5 Mar 04 05:06:07 h a[1]: a", "3 Mar 04 05:06:08 h a[1]: [WARN] b", "4     more", "2 Mar 04 05:06:09 h a[1]: c", "1 Mar 04 05:06:10 h a[1]: d"),
	is("CSV, newest first", "time,log\n1741064769,c\n1741064768,\"[WARN] b\n  | more\"\n1741064767,a\n", "CSV, newest first",
		`5 {"timestamp":"1741064767","line":"a"}`, `3 {"timestamp":"1741064768","line":"[WARN] b"}`, `4  {"timestamp":"1741064768","line":"  | more"}`,
		`2 {"timestamp":"1741064769","line":"c"}`),
}

// numberedLines reads an input that has a shape.
func numberedLines(in ingest.Input) (lines []string, _ error) {
	text, err := io.ReadAll(in.Reader)
	numbers := in.Reader.(*reader).LineNumbers(len(text))
	if count := bytes.Count(text, []byte("\n")); count != len(numbers) {
		panic(fmt.Sprintf("%d lines have %d numbers", count, len(numbers)))
	}
	for line := range strings.Lines(string(text)) {
		lines = append(lines, fmt.Sprint(numbers[len(lines)], " ", strings.TrimSuffix(line, "\n")))
	}
	return lines, err
}

func TestShapes(t *testing.T) {
	for _, s := range samples {
		t.Run(s.name, func(t *testing.T) {
			in, format := Lines(ingest.Input{Reader: iotest.OneByteReader(strings.NewReader(s.in))})
			if format != s.format {
				t.Fatalf("the format is %q, want %q", format, s.format)
			}
			lines, err := numberedLines(in)
			if !slices.Equal(lines, s.lines) {
				t.Errorf("got\n%s\nwant\n%s", strings.Join(lines, "\n"), strings.Join(s.lines, "\n"))
			}
			if (err != nil) != (s.err != "") || err != nil && !strings.Contains(err.Error(), s.err) {
				t.Errorf("the error is %v, want %q", err, s.err)
			}
		})
	}
}

func TestOtherInputIsLeftAlone(t *testing.T) {
	for _, text := range []string{
		"", "\n\n[WARN] a\n", `{"log":"a"}` + "\n", "[2025-03-04 05:06:07.123][1][info][main] a, b\n", "Hello, time\nflies, they say\n",
		"My config:\n{\n  \"server\": true\n}\n", "ID,Name\n1,cart\n", "Hi, see this\n[WARN] a, [WARN] b\n", "Time                  Type     Description\n",
		"2025-03-04T05:06:09Z [WARN] c\n2025-03-04T05:06:08Z [WARN] b\n2025-03-04T05:06:07Z [WARN] a\n",
	} {
		section := io.NewSectionReader(strings.NewReader(text), 0, int64(len(text)))
		if in, format := Lines(ingest.Input{Reader: section}); format != "" || in.Reader != section {
			t.Errorf("%q is taken for %s", text, format)
		}
	}
}

func TestMessage(t *testing.T) {
	check := func(msg, want string, broken bool) {
		t.Helper()
		if got, err := Message([]byte("before\n"), []byte(msg)); string(got) != "before\n"+want || (err != nil) != broken {
			t.Errorf("%q gave %q, %v", msg, got, err)
		}
	}
	a, b := otlpLine(1, "a")[2:]+"\n", otlpLine(1, "b")[2:]+"\n"
	check("", "", false)
	check("[WARN] a", "[WARN] a\n", false)
	check("\na\nb\n", "\na\nb\n", false)
	check(`"a \"b\""`, `a "b"`+"\n", false)
	check(`{"log":"a"}`, `{"log":"a"}`+"\n", false)
	check("[{\n \"log\": \"a\"\n}]", `{"log":"a"}`+"\n", false)
	check("__CURSOR=c\nMESSAGE=a\n", `{"__CURSOR":"c","MESSAGE":"a"}`+"\n", false)
	check(otlpJSON, a+b, false)
	check(otlpRequest("a", "b"), a+b, false)
	check(otlpJSON[:len(otlpJSON)-30], a, true)
	check("\n\x7f\x01\x02", "", true)
}

// FuzzReshape reads any bytes as a file and as a message.
func FuzzReshape(f *testing.F) {
	for _, s := range samples {
		f.Add([]byte(s.in))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if in, format := Lines(ingest.Input{Reader: bytes.NewReader(data)}); format != "" {
			_, _ = numberedLines(in)
		} else if got, err := io.ReadAll(in.Reader); err != nil || !bytes.Equal(got, data) {
			t.Errorf("input with no shape became %q, %v", got, err)
		}
		if lines, _ := Message(nil, data); len(lines) > 0 && lines[len(lines)-1] != '\n' {
			t.Errorf("the last line has no end: %q", lines)
		}
	})
}
