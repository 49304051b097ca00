package bundle

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// named is the entry for a path on the command line. Here a pipe is read, as process substitution makes one.
func (w *walk) named(path string) entry {
	if path == "-" {
		return entry{source: source{name: "stdin"}, read: w.readStdin}
	}
	whole, err := filepath.Abs(path)
	if err != nil {
		whole = path
	}
	return entry{source: source{name: path, place: filepath.ToSlash(whole)}, read: func(src source) error {
		info, err := os.Stat(path)
		if err != nil {
			w.fail(path, err)
			return nil
		}
		target, err := filepath.EvalSymlinks(whole)
		if err != nil {
			target = whole
		}
		switch {
		case isAllocSecret(src.place) || isAllocSecret(filepath.ToSlash(target)):
			w.skip(path, reasonSecret)
			return nil
		case info.IsDir():
			before := w.files
			w.followed[target] = true
			err := w.readFolder(src, target)
			if err == nil && w.files == before && w.listedFailures == 0 {
				w.skip(path, "the folder is empty")
			}
			return err
		case info.Mode().IsRegular() || info.Mode()&fs.ModeNamedPipe != 0:
			return w.readFile(src)
		case path == "/dev/stdin":
			return w.readStdin(src)
		}
		w.skip(path, reasonSpecial(info.Mode()))
		return nil
	}}
}

func (w *walk) readStdin(src source) error {
	if w.Stdin == nil {
		w.fail(src.name, errors.New("there is no standard input; name a file"))
		return nil
	}
	if file, ok := w.Stdin.(*os.File); ok {
		if info, err := file.Stat(); err == nil && info.Mode().IsRegular() && info.Size() > 0 {
			if at, err := file.Seek(0, io.SeekCurrent); err == nil {
				src.written = info.ModTime()
				return w.visitOutermost(src, io.NewSectionReader(file, at, info.Size()-at))
			}
		}
	}
	return w.visitOutermost(src, w.Stdin)
}

func (w *walk) readFile(src source) error {
	file, err := os.Open(src.name)
	if err != nil {
		w.fail(src.name, err)
		return nil
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		w.fail(src.name, err)
		return nil
	}
	if !info.Mode().IsRegular() {
		return w.visitOutermost(src, file)
	}
	src.path, src.written = src.name, info.ModTime()
	return w.visitOutermost(src, io.NewSectionReader(file, 0, info.Size()))
}

// readFolder reads a folder under root, which is a path with no links in it.
func (w *walk) readFolder(src source, root string) error {
	dir, err := os.Open(src.name)
	if err != nil {
		w.fail(src.name, err)
		return nil
	}
	// One more than the limit allows is enough to trip it.
	listing, err := dir.ReadDir(max(w.limits.Files-w.files, 0) + 1)
	_ = dir.Close()
	if err != nil && !errors.Is(err, io.EOF) {
		w.fail(src.name, err)
	}
	entries := make([]entry, len(listing))
	for i, item := range listing {
		mode := item.Type()
		child := source{name: filepath.Join(src.name, item.Name()), place: src.place + "/" + item.Name()}
		entries[i] = entry{source: child, read: func(src source) error {
			if err := w.count(src.name); err != nil {
				return err
			}
			return w.readItem(src, mode, root)
		}}
	}
	sortByName(entries)
	return w.visitAll(entries)
}

func (w *walk) readItem(src source, mode fs.FileMode, root string) error {
	switch {
	case mode&fs.ModeSymlink != 0:
		return w.readLink(src, root)
	case mode.IsDir():
		if reason := closedFolder(src.place); reason != "" {
			w.skip(src.name, reason)
			return nil
		}
		return w.readFolder(src, root)
	case mode.IsRegular():
		return w.readFile(src)
	}
	w.skip(src.name, reasonSpecial(mode))
	return nil
}

func (w *walk) readLink(src source, root string) error {
	target, err := filepath.EvalSymlinks(filepath.FromSlash(src.place))
	var info fs.FileInfo
	if err == nil {
		info, err = os.Stat(target)
	}
	switch {
	case err != nil:
		w.skip(src.name, "the link leads nowhere, or in a loop")
	case holds(target, root):
		w.skip(src.name, "the link leads in a loop")
	case w.covers(target):
		w.skip(src.name, "the link leads to what is covered under another name")
	case leadsToSecret(root, target):
		w.skip(src.name, reasonSecret)
	default:
		w.followed[target] = true
		if info.IsDir() {
			root = target
		}
		return w.readItem(src, info.Mode(), root)
	}
	return nil
}

// covers reports whether a path lies in what has been read, or is being read.
func (w *walk) covers(path string) bool {
	for last := ""; path != last; path, last = filepath.Dir(path), path {
		if w.followed[path] {
			return true
		}
	}
	return false
}

// holds reports whether path is the folder, or lies in it.
func holds(folder, path string) bool {
	rel, err := filepath.Rel(folder, path)
	return err == nil && filepath.IsLocal(rel)
}

// leadsToSecret looks only at the part of the target that root does not share: macOS keeps /tmp and /var in /private.
func leadsToSecret(root, target string) bool {
	rel, err := filepath.Rel(root, target)
	if err != nil {
		rel = target
	}
	rel = filepath.ToSlash(rel)
	for strings.HasPrefix(rel, "../") {
		rel = rel[3:]
	}
	_, reason := closedParent("", rel+"/")
	return reason == reasonSecret || isAllocSecret(filepath.ToSlash(target))
}

func reasonSpecial(mode fs.FileMode) string {
	switch {
	case mode&fs.ModeNamedPipe != 0:
		return "a pipe is not read"
	case mode&fs.ModeSocket != 0:
		return "a socket is not read"
	}
	return "a device is not read"
}
