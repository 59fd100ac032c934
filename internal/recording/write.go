package recording

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/klauspost/compress/s2"

	"example.com/botd/internal/scene"
	"example.com/botd/personality"
)

const (
	// MinLimit is the least size limit that leaves room for personalities and a map.
	MinLimit = 1_000_000
	// blockSize is about the most records that a cut in the middle of a block loses.
	blockSize = 16 << 10
	// margin covers the framing of a block that does not compress, and a file's last records.
	margin = 4 << 10
	// rememberedPersonalities keeps a sidecar that makes a new one for each bot from holding them all.
	rememberedPersonalities = 256
)

// fileWriter copies tracks to a file.
type fileWriter struct {
	options Options
	file    *os.File
	regular bool // not a pipe or a device
	fresh   bool // the file had nothing in it
	started bool // it has been given its first line

	encoder *s2.Writer
	size    int64 // bytes in the file
	pending int   // bytes that the encoder holds
	batch   batch

	progress        map[*Track]*progress
	personalities   map[*personality.Personality]int
	nextPersonality int
}

// progress is how much of a track has been written.
type progress struct {
	end    int  // the first tick that has not
	inFile bool // the present file has the track, and the rest describes it
	chunk  int  // the first tick of its last chunk
	bytes  int  // of that chunk's data
	stage  *scene.Stage
}

// createFile finds out early whether the file can be written, but leaves it as it is until there is a tick to write.
func createFile(options Options) (*fileWriter, error) {
	w := &fileWriter{options: options, progress: map[*Track]*progress{}, personalities: map[*personality.Personality]int{}}
	if err := checkReplaceable(options.Path); err != nil {
		return nil, err
	}
	if options.Limit > 0 {
		if err := checkReplaceable(Predecessor(options.Path)); err != nil {
			return nil, err
		}
	}
	w.encoder = s2.NewWriter(nil, s2.WriterConcurrency(1), s2.WriterBlockSize(maxBlock))
	return w, w.open()
}

// Predecessor returns where a recording with a size limit keeps its earlier half.
func Predecessor(path string) string { return path + ".1" }

// checkReplaceable keeps a slip of the command line from destroying a personality, or anything else.
func checkReplaceable(path string) error {
	info, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) || err == nil && !info.Mode().IsRegular() {
		return nil
	}
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	start, err := io.ReadAll(io.LimitReader(file, int64(len(magic))))
	if err == nil && !bytes.HasPrefix([]byte(magic), start) {
		return fmt.Errorf("%s exists and is not a recording; choose another name", path)
	}
	return err
}

func (w *fileWriter) open() (err error) {
	if w.file, err = os.OpenFile(w.options.Path, os.O_WRONLY|os.O_CREATE, 0o666); err != nil {
		return err
	}
	info, err := w.file.Stat()
	if err != nil {
		return errors.Join(err, w.file.Close())
	}
	w.regular, w.fresh = info.Mode().IsRegular(), info.Size() == 0
	return nil
}

func (w *fileWriter) rotates() bool { return w.options.Limit > 0 && w.regular }

// start begins a file. With a size limit, what was in it becomes the predecessor, so a restart keeps the record of a crash.
func (w *fileWriter) start() error {
	if w.rotates() && !w.fresh {
		if err := w.file.Close(); err != nil {
			return err
		}
		if err := os.Rename(w.options.Path, Predecessor(w.options.Path)); err != nil {
			return err
		}
		if err := w.open(); err != nil {
			return err
		}
	}
	if w.regular {
		if err := w.file.Truncate(0); err != nil {
			return err
		}
	}
	w.started, w.fresh, w.size = true, false, 0
	clear(w.personalities)
	for _, p := range w.progress {
		*p = progress{end: p.end}
	}
	if _, err := fmt.Fprintf(w, "%s%d\n", magic, version); err != nil {
		return err
	}
	w.encoder.Reset(w)
	return w.writeText(titleRecord, w.options.Title)
}

// Write counts what reaches the file.
func (w *fileWriter) Write(data []byte) (int, error) {
	n, err := w.file.Write(data)
	w.size += int64(n)
	return n, err
}

func (w *fileWriter) writeText(kind recordKind, text string) error {
	var b batch
	b.add(kind, 0, []byte(text))
	_, err := w.encoder.Write(b.data)
	return err
}

func (w *fileWriter) written(track *Track) int {
	if p := w.progress[track]; p != nil {
		return p.end
	}
	return 0
}

// write adds the tracks' new ticks a chunk of each at a time, so that a cut file has all the bots.
func (w *fileWriter) write(tracks []*Track) error {
	type backlog struct {
		track  *Track
		chunks []*chunk
	}
	var queue []backlog
	for _, track := range tracks {
		if reel := track.Reel(); reel.place(w.written(track)) < len(reel.chunks) {
			queue = append(queue, backlog{track, reel.chunks[reel.place(w.written(track)):]})
		}
	}
	for ; len(queue) > 0; queue = queue[1:] {
		next := queue[0]
		if err := w.writeChunk(next.track, next.chunks[0]); err != nil {
			return err
		}
		if len(next.chunks) > 1 {
			queue = append(queue, backlog{next.track, next.chunks[1:]})
		}
	}
	return w.flush()
}

func (w *fileWriter) writeChunk(track *Track, c *chunk) error {
	if w.progress[track] == nil {
		w.progress[track] = &progress{}
	}
	if !w.started {
		if err := w.start(); err != nil {
			return err
		}
	}
	w.describe(track, c)
	if w.rotates() && w.size+int64(w.pending+len(w.batch.data)+margin) > w.options.Limit/2 {
		if err := w.endStream("continued in the next file"); err != nil {
			return err
		}
		if err := w.start(); err != nil {
			return err
		}
		w.describe(track, c)
	}
	if w.batch.err != nil {
		return w.batch.err
	}
	if _, err := w.encoder.Write(w.batch.data); err != nil {
		return err
	}
	if w.pending += len(w.batch.data); w.pending >= blockSize {
		return w.flush()
	}
	return nil
}

// describe fills the batch with what the file lacks of a chunk, and notes it as written.
func (w *fileWriter) describe(track *Track, c *chunk) {
	p, b := w.progress[track], &w.batch
	b.data = b.data[:0]
	if !p.inFile {
		addJSON(b, botRecord, track.ID, storedBot{track.Group, track.Name, track.Reel().lag})
	}
	if p.stage != c.stage {
		addJSON(b, stageRecord, track.ID, c.stage)
	}
	if !p.inFile || p.chunk != c.first {
		addJSON(b, chunkRecord, track.ID, storedChunk{c.first, w.personalityID(c.personality), c.snapshot, c.restored})
		p.bytes = 0
	}
	b.add(ticksRecord, track.ID, c.data[p.bytes:])
	*p = progress{end: c.end(), inFile: true, chunk: c.first, bytes: len(c.data), stage: c.stage}
}

func (w *fileWriter) personalityID(p *personality.Personality) int {
	if id, known := w.personalities[p]; known {
		return id
	}
	if len(w.personalities) == rememberedPersonalities {
		clear(w.personalities)
	}
	w.nextPersonality++
	w.personalities[p] = w.nextPersonality
	path := p.Path
	if absolute, err := filepath.Abs(path); err == nil && path != "" {
		path = absolute // a moment may be saved as a test from another folder
	}
	bundle, err := p.MarshalJSON()
	w.batch.err = cmp.Or(w.batch.err, err)
	w.batch.add(personalityRecord, w.nextPersonality, slices.Concat([]byte(path), []byte{0}, bundle))
	return w.nextPersonality
}

func (w *fileWriter) flush() error {
	if w.pending == 0 {
		return nil
	}
	w.pending = 0
	return w.encoder.Flush()
}

func (w *fileWriter) endStream(outcome string) error {
	w.pending = 0
	if err := w.writeText(endRecord, outcome); err != nil {
		return err
	}
	return w.encoder.Close()
}

// close leaves an earlier recording as it is if no bot ever ticked.
func (w *fileWriter) close(outcome string) error {
	if !w.started && (w.fresh || !w.regular) {
		if err := w.start(); err != nil {
			w.abandon()
			return err
		}
	}
	if !w.started {
		return w.file.Close()
	}
	return cmp.Or(w.endStream(outcome), w.file.Close())
}

// abandon closes the file after an error, which is the one worth reporting.
func (w *fileWriter) abandon() { _ = w.file.Close() }
