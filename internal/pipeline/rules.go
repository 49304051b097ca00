package pipeline

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"unsafe"

	"github.com/allocwatch/allocwatch/internal/patterns"
	"github.com/allocwatch/allocwatch/internal/textfile"
	rules "github.com/allocwatch/allocwatch/rules.d"
)

// BuiltIn starts the file name of each rule that is part of the program.
const BuiltIn = "built-in/"

// LoadRules compiles the built-in rules, then those in each file or folder. A later rule replaces an earlier one of its ID.
func LoadRules(paths []string, tuning []patterns.Tuning) (*patterns.Library, error) {
	builtIn, err := builtInFiles()
	if err != nil {
		return nil, err
	}
	sets := [][]patterns.File{builtIn}
	for _, path := range paths {
		files, err := ruleFiles(path)
		if err != nil {
			return nil, fmt.Errorf("rules: %w", err)
		}
		sets = append(sets, files)
	}
	return patterns.Load(sets, tuning)
}

func builtInFiles() (files []patterns.File, err error) {
	err = fs.WalkDir(rules.Files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		text, err := rules.Files.ReadFile(name)
		files = append(files, patterns.File{Name: BuiltIn + name, Text: unsafe.String(unsafe.SliceData(text), len(text)), Tested: true})
		return err
	})
	return files, err
}

func ruleFiles(root string) (files []patterns.File, err error) {
	add := func(name string) error {
		text, err := textfile.Read(name)
		files = append(files, patterns.File{Name: name, Text: text})
		return err
	}
	info, err := os.Stat(root)
	if err != nil {
		return nil, textfile.Explain(root, err)
	}
	if !info.IsDir() {
		if err = add(root); err == nil && strings.TrimSpace(files[0].Text) == "" {
			err = errors.New(root + ": the file is empty")
		}
		return files, err
	}
	// The separator makes WalkDir follow a root that is a link.
	err = filepath.WalkDir(root+string(filepath.Separator), func(name string, entry fs.DirEntry, err error) error {
		// Editors and macOS leave hidden copies, and a Kubernetes volume repeats every file under "..data".
		switch hidden := entry != nil && strings.HasPrefix(entry.Name(), ".") && filepath.Clean(name) != filepath.Clean(root); {
		case err != nil:
			return textfile.Explain(name, err)
		case hidden && entry.IsDir():
			return fs.SkipDir
		case hidden || entry.IsDir():
			return nil
		}
		if ext := strings.ToLower(filepath.Ext(name)); ext != ".yaml" && ext != ".yml" {
			return nil
		}
		return add(name)
	})
	if err == nil && len(files) == 0 {
		err = errors.New(root + ": the folder has no .yaml or .yml file")
	}
	return files, err
}
