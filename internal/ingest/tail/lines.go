package tail

import (
	"io"
	"os"
	"runtime"
	"strconv"

	nxadm "github.com/nxadm/tail"
)

// trickle is the most that is read line by line. More is read as one block, which costs a sixtieth as much a line
// and needs no memory for a long one.
const trickle = 4 << 10

// readLines fills buffer from the offset on, as far as the file goes. The last line may be unfinished.
func readLines(fd *os.File, buffer []byte, offset int64) ([]byte, error) {
	if len(buffer) > trickle || runtime.GOOS != "linux" {
		return readAt(fd, buffer, offset)
	}
	// The library loses lines when it follows a name through rotation. So it gets our descriptor, and stops at the end.
	reader, err := nxadm.TailFile("/proc/self/fd/"+strconv.Itoa(int(fd.Fd())), nxadm.Config{
		Location: &nxadm.SeekInfo{Offset: offset, Whence: io.SeekStart}, MustExist: true, Poll: true, Logger: nxadm.DiscardingLogger,
	})
	if err != nil { // no /proc, no spare descriptor, or no longer the right to open the file
		return readAt(fd, buffer, offset)
	}
	n := 0
	for line := range reader.Lines {
		n += copy(buffer[n:], line.Text)
		if n < len(buffer) && line.SeekInfo.Offset == offset+int64(n)+1 {
			n += copy(buffer[n:], newline)
			continue
		}
		// The buffer is full, or the line has no end yet. Whatever follows is left for the next read.
		reader.Kill(nil)
		break
	}
	for range reader.Lines { // its goroutine ends only once all that it sends is taken
	}
	return buffer[:n], reader.Wait()
}
