//go:build unix

package bundle

import (
	"errors"
	"os"
	"syscall"
	"testing"

	"github.com/allocwatch/allocwatch/internal/packtest"
)

func TestLinks(t *testing.T) {
	t.Chdir(packtest.Folder(t, file("logs/a.log", "a\n"), file("logs/sub/b.log", "b\n"), file("far/c.log", "c\n"), file(allocDir+"/cart/secrets/token", "secret\n")))
	for link, target := range map[string]string{
		"logs/sub/up": "..", "logs/self": "self", "logs/dead": "nowhere", "logs/twin": "a.log", "logs/x": "../far", "logs/y": "../far",
		"far/back": "../logs", "logs/token": "../" + allocDir + "/cart/secrets/token",
	} {
		if err := os.Symlink(target, link); err != nil {
			t.Fatal(err)
		}
	}
	walkWith(t, Walker{}, "logs").read("a\n", "b\n", "c\n").skipped(
		"sub/up: the link leads in a loop", "self: the link leads nowhere", "dead: the link leads nowhere", "token: "+reasonSecret,
		"twin: the link leads to what is covered", "y: the link leads to what is covered", "back: the link leads to what is covered")
}

func TestPipesAndDevices(t *testing.T) {
	t.Chdir(packtest.Folder(t, file("cart.stdout.0", "a\n")))
	if err := errors.Join(syscall.Mkfifo(".cart.stdout.fifo", 0o600), os.Symlink(os.DevNull, "null")); err != nil {
		t.Fatal(err)
	}
	walkWith(t, Walker{}, ".", os.DevNull).read("a\n").skipped("fifo: a pipe is not read", "null: a device is not read", "/dev/null: a device is not read")

	// A pipe that is named is what a shell makes of <(command).
	go os.WriteFile(".cart.stdout.fifo", []byte("piped\n"), 0) //nolint:errcheck // The text shows that it worked.
	walkWith(t, Walker{}, ".cart.stdout.fifo").read("piped\n").skipped()
}

func TestNoPermission(t *testing.T) {
	if os.Geteuid() == 0 {
		t.Skip("root may read anything")
	}
	t.Chdir(packtest.Folder(t, file("a.log", "a\n"), file("b.log", "b\n")))
	if err := os.Chmod("a.log", 0); err != nil {
		t.Fatal(err)
	}
	walkWith(t, Walker{}, ".").read("b\n").skipped("failed a.log: permission denied")
}
