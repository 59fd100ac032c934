package client

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"net"
	"os"
	"time"

	"example.com/botd/internal/link/tremulous/wire"
)

const (
	// retryAfter is the mean wait before a request is repeated. A server answers one host
	// ten times at once and then once a second, and drops the rest in silence.
	retryAfter = time.Second
	// queued is how many datagrams may wait for a busy client: three seconds of play.
	queued      = 64
	maxDatagram = 2048
)

// socket is a UDP socket whose datagrams can be awaited beside a context and a timer.
type socket struct {
	conn      net.Conn
	datagrams chan []byte // closed when reading fails
	err       error       // why; set before datagrams is closed
}

func dial(ctx context.Context, address string) (*socket, error) {
	conn, err := new(net.Dialer).DialContext(ctx, "udp", address)
	if err != nil {
		return nil, err
	}
	s := &socket{conn: conn, datagrams: make(chan []byte, queued)}
	go s.read()
	return s, nil
}

func (s *socket) read() {
	defer close(s.datagrams)
	buffer := make([]byte, maxDatagram)
	for {
		n, err := s.conn.Read(buffer)
		if err != nil {
			s.err = unreachable(err)
			return
		}
		select {
		case s.datagrams <- bytes.Clone(buffer[:n]):
		default: // as good as lost on the way
		}
	}
}

func (s *socket) write(datagram []byte) error {
	if _, err := s.conn.Write(datagram); err != nil {
		return unreachable(err)
	}
	return nil
}

func (s *socket) close() { _ = s.conn.Close() } // nothing is buffered, so nothing can be lost

// unreachable leaves out the local port, so that a failure that repeats reads the same each time.
func unreachable(err error) error {
	if call, ok := errors.AsType[*os.SyscallError](err); ok {
		err = call.Err
	}
	return fmt.Errorf("no Tremulous server is there; check that it runs, and its net_ip and net_port: %w", err)
}

// ask repeats a connectionless request until accept takes a reply or returns an error, or patience runs out.
func (s *socket) ask(ctx context.Context, request []byte, patience time.Duration, accept func(reply string) (bool, error)) error {
	giveUp, retry := time.After(patience), time.After(0)
	for {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-giveUp:
			return errors.New("the server does not answer; check the address, and that no firewall drops UDP")
		case <-retry:
			if err := s.write(request); err != nil {
				return err
			}
			retry = time.After(retryAfter/2 + rand.N(retryAfter))
		case datagram, open := <-s.datagrams:
			if !open {
				return s.err
			}
			if reply, ok := wire.ConnectionlessText(datagram); ok {
				if done, err := accept(reply); done || err != nil {
					return err
				}
			}
		}
	}
}
