package reload

import (
	"errors"
	"os"
	"syscall"
)

// beingWritten reports whether some process has a file open for writing, which is
// when Linux denies a read lease. It can tell only for the user's own files.
func beingWritten(path string) bool {
	file, err := os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return false
	}
	defer file.Close() // which ends the lease
	_, _, errno := syscall.Syscall(syscall.SYS_FCNTL, file.Fd(), syscall.F_SETLEASE, syscall.F_RDLCK)
	return errors.Is(errno, syscall.EAGAIN)
}
