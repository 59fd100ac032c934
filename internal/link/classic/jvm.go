package classic

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"
)

// settings keeps the engine from measuring the machine; Referee.java sets the real allowance.
const settings = "robocode.cpu.constant=1\nrobocode.options.common.showResults=false\n"

// jvm is a running engine with a throw-away home.
type jvm struct {
	in     installation
	window bool
	home   string
	cmd    *exec.Cmd
	stdout *os.File
	wire   *wire
	stderr tail
}

func startJVM(ctx context.Context, in installation, window bool) (*jvm, error) {
	classes, err := in.bridge(ctx)
	if err != nil {
		return nil, err
	}
	j := &jvm{in: in, window: window}
	if j.home, err = os.MkdirTemp("", "botd-classic-"); err != nil {
		return nil, err
	}
	if err := j.launch(classes); err != nil {
		return nil, errors.Join(fmt.Errorf("starting the classic engine: %w", err), os.RemoveAll(j.home))
	}
	return j, nil
}

func (j *jvm) launch(classes string) error {
	for _, dir := range []string{"config", "robots"} {
		if err := os.Mkdir(filepath.Join(j.home, dir), 0o700); err != nil {
			return err
		}
	}
	if err := os.WriteFile(filepath.Join(j.home, "config", "robocode.properties"), []byte(settings), 0o600); err != nil {
		return err
	}
	j.cmd = exec.Command(j.in.java, "-Xmx512M", "-XX:+UseSerialGC", "-XX:+DisableExplicitGC", "-XX:-UsePerfData",
		"-XX:+DisplayVMOutputToStderr", "-Xlog:disable", // standard output is the bridge's
		"-Djava.security.manager=allow", "-Djava.awt.headless="+strconv.FormatBool(!j.window),
		"--add-opens=java.base/sun.net.www.protocol.jar=ALL-UNNAMED",
		"--add-opens=java.base/java.lang.reflect=ALL-UNNAMED",
		"--add-opens=java.desktop/sun.awt=ALL-UNNAMED",
		"--add-opens=java.desktop/javax.swing.text=ALL-UNNAMED",
		"-cp", j.in.engineJar+string(os.PathListSeparator)+classes,
		"botd.bridge.Host", j.home, strconv.FormatBool(j.window))
	j.cmd.Dir, j.cmd.Stderr = j.home, &j.stderr
	stdin, err := j.cmd.StdinPipe()
	if err != nil {
		return err
	}
	stdout, theirs, err := os.Pipe()
	if err != nil {
		return err
	}
	defer theirs.Close()
	// Fd makes reads block, which spares each turn a trip through the poller.
	stdout.Fd()
	j.cmd.Stdout, j.stdout, j.wire = theirs, stdout, newWire(stdout, stdin)
	if err := j.cmd.Start(); err != nil {
		return errors.Join(err, stdout.Close())
	}
	return nil
}

func (j *jvm) fight(ctx context.Context, request string, robots []robot, t *table) (Result, error) {
	if err := j.stock(robots); err != nil {
		return Result{}, err
	}
	disarm := context.AfterFunc(ctx, j.kill)
	defer disarm()
	var result Result
	err := j.wire.writeText(battleFrame, request)
	if err == nil {
		result, err = t.serve(j.wire)
	}
	var refused refusal
	switch {
	case !disarm() || ctx.Err() != nil:
		return Result{}, ctx.Err()
	case err == nil || errors.As(err, &refused):
		return result, err
	}
	j.close()
	if errors.Is(err, io.EOF) {
		err = errors.New(j.cmd.ProcessState.String())
	}
	advice := "check that `java -version` says 17 and that Robocode is 1.9.3.9"
	if j.window {
		advice = "its window needs a display, and must stay open; " + advice
	}
	if said := j.stderr.String(); said != "" {
		advice += ". It said:\n" + said
	}
	return Result{}, fmt.Errorf("the classic engine stopped without a result (%w); %s", err, advice)
}

// stock leaves in the home just the robots of the coming battle, and no saved data.
func (j *jvm) stock(robots []robot) error {
	dir, missing := filepath.Join(j.home, "robots"), map[string][]byte{}
	for _, r := range robots {
		missing[r.fileName()] = r.jar
	}
	entries, err := os.ReadDir(dir)
	if err != nil {
		return err
	}
	for _, e := range entries {
		file := filepath.Join(dir, e.Name())
		if _, wanted := missing[e.Name()]; wanted {
			delete(missing, e.Name())
			// A newer date has the engine unpack the jar's own data again, and lift any ban.
			err = os.Chtimes(file, time.Time{}, time.Now())
		} else {
			err = os.RemoveAll(file)
		}
		if err != nil {
			return err
		}
	}
	for name, jar := range missing {
		if err := os.WriteFile(filepath.Join(dir, name), jar, 0o600); err != nil {
			return err
		}
	}
	return nil
}

func (j *jvm) kill() { _ = j.cmd.Process.Kill() } // fails only if it has ended

// close ends the process and removes its home. If this program exits first, the
// bridge sees its input close and does the same.
func (j *jvm) close() {
	j.kill()
	_ = j.cmd.Wait() // it was killed
	_ = j.stdout.Close()
	_ = os.RemoveAll(j.home)
}

// tail keeps the end of what is written to it, and shows that without Java's stack traces.
type tail struct {
	mu   sync.Mutex
	text []byte
}

func (t *tail) Write(p []byte) (int, error) {
	const kept = 1 << 14
	t.mu.Lock()
	defer t.mu.Unlock()
	t.text = append(t.text, p...)
	t.text = t.text[max(0, len(t.text)-kept):]
	return len(p), nil
}

var javaNoise = regexp.MustCompile(`(?m)^(\t|WARNING: ).*\n`)

func (t *tail) String() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	lines := strings.Split(strings.TrimSpace(javaNoise.ReplaceAllString(string(t.text), "")), "\n")
	return strings.Join(lines[max(0, len(lines)-6):], "\n")
}
