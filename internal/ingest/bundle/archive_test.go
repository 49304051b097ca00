package bundle

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/allocwatch/allocwatch/internal/ingest"
	"github.com/allocwatch/allocwatch/internal/journaltest"
	"github.com/allocwatch/allocwatch/internal/packtest"
)

func TestCompressions(t *testing.T) {
	log := numbered(20_000)
	for _, format := range packtest.Compressions {
		t.Run(format, func(t *testing.T) {
			packed := packtest.Compress(t, format, []byte(log))
			bothWays(t, "whole", Limits{}, packed, func(r *result) { r.read(log).skipped() })
			bothWays(t, "joined with cat", Limits{}, slices.Concat(packed, packed), func(r *result) { r.read(log + log).skipped() })
			bothWays(t, "truncated", Limits{}, packed[:len(packed)*3/4], func(r *result) {
				r.skipped("failed stdin: the " + format + " data is truncated after")
				// A decoder gives nothing of the block that it broke in.
				if got := strings.Join(r.texts, ""); len(got) < len(log)/3 || !strings.HasPrefix(log, got) {
					r.Errorf("read %d of %d bytes", len(got), len(log))
				}
			})
		})
	}
}

func TestAWindowTooWideForMemory(t *testing.T) {
	wideXZ := packtest.Compress(t, "xz", []byte("a\n"))
	wideXZ[bytes.Index(wideXZ, []byte("\x21\x01"))+2] = 36 // 1 GiB
	wideZstd := []byte("\x28\xb5\x2f\xfd\x00\xa0\x11\x00\x00a\n")
	for format, data := range map[string][]byte{"xz": wideXZ, "zstd": wideZstd} {
		bothWays(t, format, Limits{}, data, func(r *result) { r.read().skipped("failed " + format + " data needs a window of more than 128.0 MiB") })
	}
}

func TestNestedArchives(t *testing.T) {
	inner := packtest.Zip(t, packtest.File{Name: "a.txt", Data: packtest.Compress(t, "xz", []byte("a\n"))}, file("b.gz", "b\n"))
	outer := packtest.Compress(t, "zstd", packtest.Tar(t, packtest.File{Name: "../../logs/inner.log", Data: inner}))
	bothWays(t, "known by content", Limits{}, outer, func(r *result) {
		if r.read("a\n", "b\n").skipped(); len(r.origins) == 2 && r.origins[0].Name != "stdin/logs/inner.log/a.txt" {
			r.Errorf("the name is %s", r.origins[0].Name)
		}
		if left, _ := os.ReadDir("../../logs"); left != nil {
			r.Error("a member was unpacked")
		}
	})
}

func TestDamagedArchives(t *testing.T) {
	log := numbered(5000)
	files := []packtest.File{file("a.log", "a\n"), file("b.log", "b\n"), file("c.log", log)}
	tar, zip := packtest.Tar(t, files...), packtest.Zip(t, files...)
	tgz := packtest.Compress(t, "gzip", tar)
	for format, data := range map[string][]byte{"tar": tar, "zip": zip, "gzip": tgz} {
		bothWays(t, "truncated "+format, Limits{}, data[:len(data)*3/4], func(r *result) {
			r.skipped("failed stdin/c.log: the " + format + " data is truncated after")
			if len(r.texts) != 3 || r.texts[0]+r.texts[1] != "a\nb\n" || len(r.texts[2]) < len(log)/2 || !strings.HasPrefix(log, r.texts[2]) {
				r.Errorf("read %.40q", r.texts)
			}
		})
	}
	damaged := func(data []byte, at int) []byte {
		data = bytes.Clone(data)
		data[at] ^= 0x15
		return data
	}
	bothWays(t, "a bad tar header", Limits{}, damaged(tar, 2*tarBlock+10), func(r *result) {
		r.read("a\n", log).skipped("failed the tar data is corrupt after 1024 bytes")
	})
	bothWays(t, "a bad gzip sum", Limits{}, damaged(tgz, len(tgz)-6), func(r *result) {
		r.read("a\n", "b\n", log).skipped("failed the gzip data is corrupt")
	})
	encrypted := bytes.Clone(zip)
	encrypted[6] |= zipEncrypted
	encrypted[bytes.Index(zip, []byte(zipDirectoryMagic))+8] |= zipEncrypted
	bothWays(t, "an encrypted member", Limits{}, encrypted, func(r *result) {
		r.read("b\n", log).skipped("failed stdin/a.log: the zip member is encrypted")
	})
	bothWays(t, "a bad zip member", Limits{}, damaged(zip, bytes.Index(zip, []byte("b.logb\n"))+5), func(r *result) {
		r.read("a\n", "w\n", log).skipped("failed stdin/b.log: the zip data is corrupt")
	})
}

func TestJournalFiles(t *testing.T) {
	path := t.TempDir() + "/system.journal"
	var entries []journaltest.Entry
	for i := range 2000 {
		entries = append(entries, journaltest.Entry{Time: time.Unix(1741064767+int64(i), 0), Unit: "nomad", Message: fmt.Sprint("entry ", i, ".")})
	}
	journaltest.Write(t, path, entries...)
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	t.Setenv("TMPDIR", t.TempDir())
	lines := func(r *result) int { return strings.Count(strings.Join(r.texts, ""), `"MESSAGE":"entry `) }
	for name, data := range map[string][]byte{"plain": data, "in a tar": packtest.Compress(t, "gzip", packtest.Tar(t, packtest.File{Name: "j", Data: data}))} {
		bothWays(t, name, Limits{}, data, func(r *result) {
			if r.skipped(); lines(r) != len(entries) {
				r.Errorf("read %d entries", lines(r))
			}
		})
	}
	bothWays(t, "truncated", Limits{}, data[:bytes.Index(data, []byte("entry 1500."))], func(r *result) {
		if r.skipped("failed the journal data is truncated"); lines(r) < 1000 {
			r.Errorf("read %d entries", lines(r))
		}
	})
	if left, _ := os.ReadDir(os.TempDir()); slices.ContainsFunc(left, func(e os.DirEntry) bool { return !e.IsDir() }) {
		t.Errorf("left behind: %v", left)
	}
}

func TestLimits(t *testing.T) {
	nested := []byte("deep\n")
	for range 4 {
		nested = packtest.Compress(t, "gzip", packtest.Tar(t, packtest.File{Name: "in", Data: nested}))
	}
	bothWays(t, "4 deep", Limits{}, nested, func(r *result) { r.read("deep\n").skipped() })
	nested = packtest.Zip(t, packtest.File{Name: "in", Data: nested}, file("near", "near\n"))
	bothWays(t, "5 deep", Limits{}, nested, func(r *result) { r.read("near\n").skipped("failed more than 4 deep; raise --max-depth") })
	bothWays(t, "5 deep, allowed", Limits{Depth: 5}, nested, func(r *result) { r.read("deep\n", "near\n").skipped() })

	onion := []byte("deep\n")
	for range 50 {
		onion = packtest.Compress(t, "gzip", onion)
	}
	bothWays(t, "gzip in gzip", Limits{}, onion, func(r *result) { r.read().skipped("failed --max-depth") })

	same := file("same.log", strings.Repeat("the same line\n", 1<<20))
	for name, bomb := range map[string][]byte{
		"zstd":        packtest.Compress(t, "zstd", same.Data),
		"zip in gzip": packtest.Compress(t, "gzip", packtest.Zip(t, same)),
		"tar in zstd": packtest.Compress(t, "zstd", packtest.Tar(t, same)),
	} {
		bothWays(t, name+" past the ratio", Limits{RatioAfter: 1 << 20, Ratio: 50}, bomb, func(r *result) {
			if r.skipped("failed more than 50 times its compressed size; raise --max-ratio"); len(strings.Join(r.texts, "")) > 2<<20 {
				r.Error("the limit did not hold")
			}
		})
		bothWays(t, name+" is stopped early", Limits{RatioAfter: 12 << 20, Ratio: 50}, bomb, func(r *result) {
			if r.skipped("failed expands past 12.0 MiB"); len(r.texts) != 1 || len(r.texts[0]) > 8<<20 {
				r.Error("it was read up to the limit")
			}
		})
		bothWays(t, name+" too small to matter", Limits{RatioAfter: 15 << 20, Ratio: 50}, bomb, func(r *result) { r.read(string(same.Data)).skipped() })
	}

	files := []packtest.File{file("a", "1\n"), file("b", "2\n"), file("c", "3\n")}
	for name, data := range map[string][]byte{"tar": packtest.Tar(t, files...), "zip": packtest.Zip(t, files...)} {
		bothWays(t, "files in a "+name, Limits{Files: 2}, data, func(r *result) {
			r.read("1\n", "2\n").skipped("failed stdin/c: stopped here, after 2 files; name fewer, or raise --max-files")
		})
	}
	walkWith(t, Walker{Limits: Limits{Files: 2}}, packtest.Folder(t, files...)).read("1\n", "2\n").skipped("failed --max-files")
}

func TestCountlessSkipsAreSummedUp(t *testing.T) {
	var files []packtest.File
	for i := range maxListedSkips + 7 {
		files = append(files, file(fmt.Sprint("f", i), ""))
	}
	r := walkWith(t, Walker{Stdin: bytes.NewReader(packtest.Tar(t, files...))}, "-")
	if len(r.skips) != maxListedSkips+1 || !strings.Contains(r.skips[maxListedSkips].Reason, "7 more") {
		t.Errorf("%d skips, the last being %v", len(r.skips), r.skips[len(r.skips)-1])
	}
}

// FuzzWalk reads any bytes under any name, as a file and as a stream.
func FuzzWalk(f *testing.F) {
	files := []packtest.File{
		file("alloc/"+testAlloc+"/alloc/logs/cart.stderr.0", "one\ntw"), file("alloc/"+testAlloc+"/alloc/logs/cart.stderr.1", "o\n"),
		file("server/a.global/monitor.log", "caf\xe9\rx\r"), file("nomad.log-20250304", "\x00\x00x\n"),
	}
	tar, zip := packtest.Tar(f, files...), packtest.Zip(f, files...)
	for _, seed := range [][]byte{
		tar, zip, packtest.Zip(f, packtest.File{Name: "in", Data: zip}), packtest.UTF16("\ufeffone\r\ntwo", le),
		packtest.Compress(f, "gzip", tar), packtest.Compress(f, "zstd", zip), packtest.Compress(f, "xz", tar), packtest.Compress(f, "lz4", tar),
	} {
		f.Add("bundle", seed)
	}
	for _, file := range files {
		f.Add(file.Name, file.Data)
	}
	f.Fuzz(func(t *testing.T, name string, data []byte) {
		for _, r := range []io.Reader{io.NewSectionReader(bytes.NewReader(data), 0, int64(len(data))), bytes.NewReader(data)} {
			var total int64
			w := &Walker{Read: func(in ingest.Input) error {
				n, err := io.Copy(io.Discard, in.Reader)
				total += n
				return err
			}}
			k := w.start(t.Context())
			k.limits = Limits{Depth: 3, Ratio: 2, RatioAfter: 1 << 20, Files: 1000}
			k.openJournal = func(string) io.ReadCloser { return io.NopCloser(strings.NewReader("")) }
			if err := k.run([]entry{{source{name: name, place: name}, func(src source) error { return k.visitOutermost(src, r) }}}); err != nil {
				t.Fatal(err)
			}
			// Mending an encoding can triple a byte.
			if total > 3*(2<<20+2*int64(len(data))) {
				t.Errorf("%d bytes gave %d", len(data), total)
			}
		}
	})
}
