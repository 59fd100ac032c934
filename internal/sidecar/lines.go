package sidecar

import (
	"bufio"
	"bytes"
	"errors"
	"io"
)

const bufferSize = 64 << 10

var errLongLine = errors.New("the line is too long")

// lines reads a client's requests.
type lines struct {
	reader   *bufio.Reader
	long     []byte // holds a line that the reader's buffer cannot
	skipping bool   // the rest of a line that was too long
}

func newLines(in io.Reader) *lines { return &lines{reader: bufio.NewReaderSize(in, bufferSize)} }

// next returns a line without the space around it, which is valid until the next call. A
// line is refused as soon as it passes the limit, and what is left of it counts as blank.
func (l *lines) next(limit int) ([]byte, error) {
	l.long = l.long[:0]
	for {
		line, err := l.reader.ReadSlice('\n')
		more := errors.Is(err, bufio.ErrBufferFull)
		switch {
		case err != nil && !more && (!errors.Is(err, io.EOF) || len(line)+len(l.long) == 0):
			return nil, err
		case l.skipping:
			l.skipping = more
			return nil, nil
		case len(l.long)+len(bytes.TrimRight(line, "\r\n")) > limit:
			l.skipping, l.long = more, nil
			return nil, errLongLine
		case more || len(l.long) > 0:
			l.long = append(l.long, line...)
			line = l.long
		}
		if !more {
			return bytes.Trim(bytes.TrimPrefix(line, []byte("\uFEFF")), " \t\r\n"), nil
		}
	}
}

// waiting reports whether a whole line has arrived, so that next will not block.
func (l *lines) waiting() bool {
	buffered, _ := l.reader.Peek(l.reader.Buffered()) // that much is there
	return bytes.IndexByte(buffered, '\n') >= 0
}
