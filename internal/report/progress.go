package report

import (
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

// logEvery is how often a bar that goes to a file or a pipe adds a line.
const logEvery = 5 * time.Second

// Progress is a bar of matches, with the time taken and the time left. It is not safe for concurrent use.
type Progress struct {
	out      io.Writer
	title    string
	terminal bool
	bar      *progressbar.ProgressBar
	logged   time.Time
}

// NewProgress shows nothing until [Progress.Set] is called.
func NewProgress(out io.Writer, title string) *Progress {
	file, ok := out.(*os.File)
	return &Progress{out: out, title: title, terminal: ok && term.IsTerminal(int(file.Fd())), logged: time.Now()}
}

// Set moves the bar. The total is that of the first call.
func (p *Progress) Set(done, total int) {
	if total == 0 {
		return
	}
	if p.bar == nil {
		screen := io.Discard
		if p.terminal {
			screen = p.out
		}
		p.bar = progressbar.NewOptions(total,
			progressbar.OptionSetWriter(screen), progressbar.OptionSetDescription(p.title), progressbar.OptionSetWidth(24),
			progressbar.OptionShowCount(), progressbar.OptionThrottle(100*time.Millisecond),
			progressbar.OptionSetRenderBlankState(true), progressbar.OptionClearOnFinish())
	}
	_ = p.bar.Set(done) // a bar that cannot be drawn is no reason to stop
	if !p.terminal && time.Since(p.logged) >= logEvery {
		p.logged = time.Now()
		fmt.Fprintln(p.out, strings.TrimSpace(p.bar.String()))
	}
}

// Clear takes the bar off the screen.
func (p *Progress) Clear() {
	if p.bar != nil {
		_ = p.bar.Clear()
	}
}
