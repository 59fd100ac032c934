package tremtest

import (
	"math/rand/v2"
	"net"
	"testing"

	"github.com/stretchr/testify/require"
)

func listen(t testing.TB) net.PacketConn {
	conn, err := net.ListenPacket("udp4", "127.0.0.1:0")
	require.NoError(t, err)
	return conn
}

// FreeAddress returns a loopback address at which nothing listens.
func FreeAddress(t testing.TB) string {
	conn := listen(t)
	defer conn.Close()
	return conn.LocalAddr().String()
}

// Serve hands each datagram that comes to a loopback address to answer, one at a time, until the test ends.
func Serve(t testing.TB, answer func(datagram []byte, from string, reply func([]byte))) (address string) {
	conn, done := listen(t), make(chan struct{})
	t.Cleanup(func() {
		require.NoError(t, conn.Close())
		<-done
	})
	go func() {
		defer close(done)
		buffer := make([]byte, 1<<16)
		for {
			n, from, err := conn.ReadFrom(buffer)
			if err != nil {
				return
			}
			answer(buffer[:n], from.String(), func(datagram []byte) { _, _ = conn.WriteTo(datagram, from) }) // UDP promises nothing
		}
	}()
	return conn.LocalAddr().String()
}

// Lossy returns the address of a relay to a server that loses a share of the datagrams in each direction.
func Lossy(t testing.TB, server string, loss float64) string {
	upstreams := map[string]net.Conn{}
	t.Cleanup(func() {
		for _, up := range upstreams {
			require.NoError(t, up.Close())
		}
	})
	return Serve(t, func(datagram []byte, from string, reply func([]byte)) {
		if upstreams[from] == nil {
			up, err := net.Dial("udp4", server)
			if err != nil {
				t.Error(err)
				return
			}
			upstreams[from] = up
			go relay(up, reply, loss)
		}
		if rand.Float64() >= loss {
			_, _ = upstreams[from].Write(datagram) // one more lost
		}
	})
}

func relay(up net.Conn, reply func([]byte), loss float64) {
	buffer := make([]byte, 2048)
	for {
		n, err := up.Read(buffer)
		if err != nil {
			return
		}
		if rand.Float64() >= loss {
			reply(buffer[:n])
		}
	}
}
