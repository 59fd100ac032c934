// Package listen opens sockets that are private unless they have a token.
package listen

import (
	"errors"
	"fmt"
	"io/fs"
	"net"
	"os"
	"strconv"
	"strings"
)

// ErrNeedsToken is what the error for an unguarded address off loopback wraps.
var ErrNeedsToken = errors.New("other machines could reach it, so it needs a token")

// Open listens on HOST:PORT, on a PORT of loopback, or on a Unix socket given as
// unix:PATH or by a path alone. Off loopback there must be a token, which the caller asks of its clients.
func Open(address, token string) (net.Listener, error) {
	address = strings.TrimPrefix(strings.TrimPrefix(address, "tcp://"), "http://")
	if path, unix := strings.CutPrefix(address, "unix:"); unix || strings.HasSuffix(path, ".sock") || strings.ContainsAny(path, `/\`) && !strings.Contains(path, "://") {
		return openUnix(strings.TrimPrefix(path, "//"), token)
	}
	if _, err := strconv.Atoi(address); err == nil {
		address = "127.0.0.1:" + address
	}
	resolved, err := net.ResolveTCPAddr("tcp", address)
	if err != nil {
		return nil, fmt.Errorf("cannot listen on %.80q (expected PORT, HOST:PORT or unix:PATH): %w", address, err)
	}
	if !resolved.IP.IsLoopback() && token == "" {
		return nil, fmt.Errorf("%s is not on loopback: %w", address, ErrNeedsToken)
	}
	return net.Listen("tcp", resolved.String())
}

// openUnix replaces a socket that a killed process left behind, but nothing else.
func openUnix(path, token string) (net.Listener, error) {
	if path == "" || path[0] == '@' && token == "" { // Linux gives such a socket no file, and so no owner
		return nil, errors.New("a Unix socket needs the path of a file")
	}
	if info, err := os.Lstat(path); err == nil && info.Mode().Type() == fs.ModeSocket {
		conn, err := net.Dial("unix", path)
		if err == nil {
			conn.Close()
			return nil, fmt.Errorf("another process is listening on %s", path)
		}
		_ = os.Remove(path) // if it stays, listening says so
	}
	return net.Listen("unix", path)
}
