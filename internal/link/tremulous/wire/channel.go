package wire

import "encoding/binary"

const (
	fragmentSize = 1300
	fragmentBit  = 1 << 31
	maxMessage   = 16384
)

// Channel is the client's end of a connection. It numbers, cuts and joins
// datagrams, and drops those that are late or belong to another connection.
type Channel struct {
	Challenge int32  // from the handshake
	Port      uint16 // tells the clients of one host apart

	sent, received uint32
	partial        []byte // the fragments so far of message partialOf
	partialOf      uint32
}

func (c *Channel) check(sequence uint32) uint32 {
	return uint32(c.Challenge) ^ sequence*uint32(c.Challenge)
}

// Received returns the sequence number of the newest whole message.
func (c *Channel) Received() int32 { return int32(c.received) }

// Pack returns the datagrams that carry the next message.
func (c *Channel) Pack(payload []byte) [][]byte {
	c.sent++
	if len(payload) < fragmentSize {
		return [][]byte{append(c.header(0), payload...)}
	}
	var datagrams [][]byte
	for offset := 0; offset <= len(payload); offset += fragmentSize {
		piece := payload[offset:min(offset+fragmentSize, len(payload))]
		datagram := binary.LittleEndian.AppendUint16(c.header(fragmentBit), uint16(offset))
		datagram = binary.LittleEndian.AppendUint16(datagram, uint16(len(piece)))
		datagrams = append(datagrams, append(datagram, piece...))
	}
	return datagrams
}

func (c *Channel) header(flags uint32) []byte {
	header := binary.LittleEndian.AppendUint32(nil, c.sent|flags)
	header = binary.LittleEndian.AppendUint16(header, c.Port)
	return binary.LittleEndian.AppendUint32(header, c.check(c.sent))
}

// Unpack takes a datagram from the server. If that completes a new message, it
// returns the payload, which is valid until the next call.
func (c *Channel) Unpack(datagram []byte) (payload []byte, ok bool) {
	if len(datagram) < 8 {
		return nil, false
	}
	first, check := binary.LittleEndian.Uint32(datagram), binary.LittleEndian.Uint32(datagram[4:])
	sequence := first &^ fragmentBit
	if sequence <= c.received || check != c.check(sequence) {
		return nil, false
	}
	payload = datagram[8:]
	if first&fragmentBit != 0 {
		if !c.join(sequence, payload) {
			return nil, false
		}
		payload = c.partial
	}
	c.received = sequence
	return payload, true
}

// join adds a fragment if it is the one expected, and reports whether it was the last.
func (c *Channel) join(sequence uint32, fragment []byte) bool {
	if len(fragment) < 4 {
		return false
	}
	if sequence != c.partialOf {
		c.partial, c.partialOf = c.partial[:0], sequence
	}
	offset, size := int(binary.LittleEndian.Uint16(fragment)), int(binary.LittleEndian.Uint16(fragment[2:]))
	if offset != len(c.partial) || size > len(fragment)-4 || offset+size > maxMessage {
		return false
	}
	c.partial = append(c.partial, fragment[4:4+size]...)
	return size < fragmentSize
}
