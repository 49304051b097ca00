//go:build linux

package bundle_test

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/allocwatch/allocwatch/internal/packtest"
	"github.com/allocwatch/allocwatch/internal/testtool"
)

func TestMain(m *testing.M) { testtool.RunWithProgram(m) }

// BenchmarkHostile gives the CPU time and peak memory of the real program on input that is made to exhaust it.
func BenchmarkHostile(b *testing.B) {
	const line = "2025-03-04T05:06:07.123Z [ERROR] client.vault: failed to derive Vault token: error=\"Vault is sealed\"\n"
	// A child's own figure for its memory would include this process's.
	timer := testtool.Need(b, "/usr/bin/time")
	input := filepath.Join(b.TempDir(), "input")
	program, err := testtool.Program()
	if err != nil {
		b.Fatal(err)
	}
	measure := func(name, message string, generate func() []byte) {
		b.Run(name, func(b *testing.B) {
			if err := os.WriteFile(input, generate(), 0o600); err != nil {
				b.Fatal(err)
			}
			var words []string
			for b.Loop() {
				out, _ := exec.Command(timer, "--format=%U %S %M", program, "analyze", "--format=json", input).CombinedOutput()
				if words = strings.Fields(string(out)); !bytes.Contains(out, []byte(message)) {
					b.Fatalf("%q is not in %.2000s", message, out)
				}
			}
			fromEnd := func(n int) float64 {
				value, _ := strconv.ParseFloat(words[len(words)-n], 64)
				return value
			}
			b.ReportMetric(fromEnd(3)+fromEnd(2), "CPU-s")
			b.ReportMetric(fromEnd(1)*1024/1e6, "MB")
		})
	}
	tenGB := func(format, unit string) func() []byte {
		return func() []byte {
			return bytes.Repeat(packtest.Compress(b, format, bytes.Repeat([]byte(unit), 50e6/len(unit))), 200)
		}
	}
	measure("10 GB of NUL", "--max-ratio", tenGB("gzip", "\x00"))
	measure("10 GB of errors", "--max-ratio", tenGB("zstd", line))
	measure("200 MB line", "--max-line", func() []byte { return bytes.Repeat([]byte("a"), 200e6) })
	measure("a million files", "--max-files", func() []byte {
		var out bytes.Buffer
		z, _ := gzip.NewWriterLevel(&out, gzip.BestSpeed)
		w := tar.NewWriter(z)
		for i := range 1_000_000 {
			_ = w.WriteHeader(&tar.Header{Name: strconv.Itoa(i), Size: int64(len(line))}) // Close repeats any error.
			_, _ = w.Write([]byte(line))
		}
		if err := errors.Join(w.Close(), z.Close()); err != nil {
			b.Fatal(err)
		}
		return out.Bytes()
	})
	measure("50 deep", "--max-depth", func() []byte {
		data := []byte(line)
		for range 25 {
			data = packtest.Zip(b, one(packtest.Compress(b, "gzip", packtest.Tar(b, one(data)...)))...)
		}
		return data
	})
}
