package recording

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/klauspost/compress/s2"

	"example.com/botd/internal/scene"
	"example.com/botd/personality"
)

// Limits on a file, without its compression.
const (
	maxRecord = 64 << 20
	maxTotal  = 4 << 30
	// maxPersonalities counts those that differ. Each is compiled, which costs far more than its bytes.
	maxPersonalities = 10_000
)

// ErrCut is the [Recording.Flaw] of a file that ends early, as after a crash.
var ErrCut = errors.New("the recording was cut off, or is still being written")

// Open reads a file. One that is cut off or damaged gives the ticks before that place; see [Recording.Flaw].
func Open(path string) (*Recording, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	r, err := read(bufio.NewReader(file))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return r, nil
}

func read(in *bufio.Reader) (*Recording, error) {
	if err := readVersion(in); err != nil {
		return nil, err
	}
	stream := s2.NewReader(in, s2.ReaderMaxBlockSize(maxBlock))
	l := loader{
		Recording: &Recording{}, in: bufio.NewReader(stream), loading: map[int]*loadingTrack{},
		personalities: map[int]*personality.Personality{}, compiled: map[string]*personality.Personality{},
	}
	switch err := l.load(); {
	case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF), errors.Is(err, s2.ErrCorrupt): // the last is also for half a block
		l.Flaw = ErrCut
	case err != nil:
		l.Flaw = fmt.Errorf("the end of the recording cannot be read: %w", err)
	}
	l.tracks = slices.DeleteFunc(l.tracks, func(t *Track) bool { return len(t.Reel().chunks) == 0 })
	if len(l.tracks) == 0 && l.Flaw != nil {
		return nil, fmt.Errorf("%w, and it has no tick before that", l.Flaw)
	}
	slices.SortFunc(l.tracks, func(a, b *Track) int { return cmp.Compare(a.ID, b.ID) })
	return l.Recording, nil
}

func readVersion(in *bufio.Reader) error {
	line, err := in.ReadSlice('\n')
	if err != nil && !errors.Is(err, io.EOF) && !errors.Is(err, bufio.ErrBufferFull) {
		return err
	}
	rest, isRecording := strings.CutPrefix(string(line), magic)
	switch found, err := strconv.Atoi(strings.TrimSpace(rest)); {
	case len(line) == 0:
		return errors.New("the file is empty")
	case !isRecording || err != nil:
		return errors.New("not a recording; make one with --record")
	case found != version:
		return fmt.Errorf("recording format version %d is not known; this build reads version %d", found, version)
	}
	return nil
}

// loader builds a recording from records, and checks every tick so that readers need not.
type loader struct {
	*Recording
	in    *bufio.Reader
	body  bytes.Buffer
	total int64

	loading       map[int]*loadingTrack
	personalities map[int]*personality.Personality
	compiled      map[string]*personality.Personality // by record
}

type loadingTrack struct {
	*Track
	stage  *scene.Stage
	reader tickReader
}

func (l *loader) load() error {
	for {
		kind, number, err := l.next()
		if err != nil {
			return err
		}
		if kind == endRecord {
			l.outcome = l.body.String()
			if _, err := l.in.ReadByte(); !errors.Is(err, io.EOF) {
				return cmp.Or(err, errors.New("something follows its last record"))
			}
			return nil
		}
		if err := l.apply(kind, number, l.body.Bytes()); err != nil {
			return err
		}
	}
}

func (l *loader) next() (kind recordKind, number int, err error) {
	var head [3]uint64
	for i := range head {
		if head[i], err = binary.ReadUvarint(l.in); err != nil {
			return 0, 0, err
		}
	}
	if head[1] > math.MaxInt32 || head[2] > maxRecord {
		return 0, 0, errors.New("a record is too large")
	}
	if l.total += int64(len(head)) + int64(head[2]); l.total > maxTotal {
		return 0, 0, fmt.Errorf("only its first %d GiB fit in memory", maxTotal>>30)
	}
	l.body.Reset()
	_, err = io.CopyN(&l.body, l.in, int64(head[2]))
	if kind = recordKind(head[0]); err != nil && kind == ticksRecord {
		_ = l.apply(kind, int(head[1]), l.body.Bytes()) // keeps the whole ticks, and fails at the cut one
	}
	return kind, int(head[1]), err
}

func (l *loader) apply(kind recordKind, number int, body []byte) error {
	track := l.loading[number]
	switch {
	case kind == titleRecord:
		l.Title = string(body)
		return nil
	case kind == personalityRecord:
		return l.addPersonality(number, body)
	case kind == botRecord && track == nil:
		var stored storedBot
		err := json.Unmarshal(body, &stored)
		track = &loadingTrack{Track: &Track{ID: number, Group: stored.Group, Name: stored.Name, recording: l.Recording, closed: true, lag: stored.Lag}}
		l.loading[number], l.tracks = track, append(l.tracks, track.Track)
		return err
	case kind == stageRecord && track != nil:
		track.stage = nil
		return json.Unmarshal(body, &track.stage)
	case kind == chunkRecord && track != nil:
		return l.addChunk(track, body)
	case kind == ticksRecord && track != nil && track.open.personality != nil:
		return track.addTicks(body)
	}
	return fmt.Errorf("a record of kind %d is out of place", kind)
}

func (l *loader) addPersonality(id int, body []byte) error {
	if l.compiled[string(body)] == nil {
		if len(l.compiled) == maxPersonalities {
			return fmt.Errorf("it has more than %d personalities", maxPersonalities)
		}
		path, bundle, _ := bytes.Cut(body, []byte{0})
		p := new(personality.Personality)
		if err := p.UnmarshalJSON(bundle); err != nil {
			return err
		}
		p.Path, l.compiled[string(body)] = string(path), p
	}
	l.personalities[id] = l.compiled[string(body)]
	return nil
}

func (l *loader) addChunk(track *loadingTrack, body []byte) error {
	var stored storedChunk
	if err := json.Unmarshal(body, &stored); err != nil {
		return err
	}
	const lastTick = 1 << 53 // the page counts in floating point
	p, last := l.personalities[stored.Personality], &track.open
	if p == nil || stored.First < 0 || int64(stored.First) > lastTick || last.personality != nil && stored.First != last.end() {
		return errors.New("a run of ticks is out of place")
	}
	track.begin(chunk{first: stored.First, personality: p, stage: track.stage, snapshot: stored.Snapshot, restored: stored.Restored})
	track.reader = track.open.reader()
	return nil
}

func (t *loadingTrack) addTicks(body []byte) error {
	c, r := &t.open, &t.reader
	c.data = append(c.data, body...)
	for r.data = c.data; r.at < len(r.data); {
		if err := r.next(); err != nil || len(c.times) == chunkTicks {
			return errMalformed
		}
		c.index(r.Time, r.moveAt, r.chatAt)
	}
	return nil
}
