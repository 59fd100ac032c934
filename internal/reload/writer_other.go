//go:build !linux

package reload

// beingWritten cannot be told on this system.
func beingWritten(string) bool { return false }
