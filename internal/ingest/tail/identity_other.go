//go:build !unix

package tail

import (
	"io/fs"
	"os"
)

// identity is the path, since on Windows a file that we hold open can be neither renamed nor deleted.
func identity(path string, _ fs.FileInfo) string { return path }

func unlinked(fs.FileInfo) bool { return false }

func openFlags(bool) int { return os.O_RDONLY }
