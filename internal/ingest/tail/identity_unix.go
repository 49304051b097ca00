//go:build unix

package tail

import (
	"fmt"
	"io/fs"
	"os"
	"syscall"
)

func identity(_ string, info fs.FileInfo) string {
	s := info.Sys().(*syscall.Stat_t)
	return fmt.Sprintf("%d:%d", s.Dev, s.Ino)
}

func unlinked(info fs.FileInfo) bool { return info.Sys().(*syscall.Stat_t).Nlink == 0 }

// openFlags never waits, even if a pipe has just taken the file's place.
func openFlags(noLinks bool) int {
	if noLinks {
		return os.O_RDONLY | syscall.O_NONBLOCK | syscall.O_NOFOLLOW
	}
	return os.O_RDONLY | syscall.O_NONBLOCK
}
