package classic

import (
	"context"
	"crypto/sha256"
	"embed"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
)

//go:embed bridge/*.java
var bridgeSource embed.FS

// installation is where Java and Robocode are.
type installation struct {
	java, engineJar, robotsDir string
}

// Installed returns nil if battles can be fought here, and otherwise what to install.
func Installed() error {
	_, err := findInstallation()
	return err
}

func findInstallation() (installation, error) {
	in := installation{engineJar: "/usr/share/java/robocode.jar", robotsDir: "/usr/share/games/robocode/robots"}
	if home := os.Getenv("ROBOCODE_HOME"); home != "" {
		home, err := filepath.Abs(home)
		if err != nil {
			return in, err
		}
		in.engineJar, in.robotsDir = filepath.Join(home, "libs", "robocode.jar"), filepath.Join(home, "robots")
	}
	if _, err := os.Stat(in.engineJar); err != nil {
		return in, fmt.Errorf("classic Robocode is not at %s: install it (apt install robocode), or set ROBOCODE_HOME to its folder", in.engineJar)
	}
	var err error
	if in.java, err = exec.LookPath("java"); err != nil {
		return in, fmt.Errorf("classic Robocode needs Java 17: install it (apt install default-jre) and put it on the PATH: %w", err)
	}
	return in, nil
}

// compiling keeps battles that start together from each compiling the bridge.
var compiling sync.Mutex

// bridge returns the folder of the bridge's classes, which it compiles into the
// user's cache if this version is not there yet.
func (in installation) bridge(ctx context.Context) (string, error) {
	sources, _ := fs.Glob(bridgeSource, "bridge/*.java") // the pattern is valid
	version := sha256.New()
	for _, name := range sources {
		text, _ := bridgeSource.ReadFile(name) // it is embedded
		version.Write(text)
	}
	cache, err := os.UserCacheDir()
	if err != nil {
		return "", fmt.Errorf("finding a place for the classic bridge: %w", err)
	}
	classes := filepath.Join(cache, "botd", fmt.Sprintf("bridge-%.8x", version.Sum(nil)))

	compiling.Lock()
	defer compiling.Unlock()
	if _, err := os.Stat(classes); err == nil {
		return classes, nil
	}
	if err := in.compile(ctx, sources, classes); err != nil {
		return "", fmt.Errorf("compiling the classic bridge: %w", err)
	}
	return classes, nil
}

// compile works aside and then renames, so that other processes never see half a bridge.
func (in installation) compile(ctx context.Context, sources []string, classes string) error {
	if err := os.MkdirAll(filepath.Dir(classes), 0o700); err != nil {
		return err
	}
	work, err := os.MkdirTemp(filepath.Dir(classes), "compiling-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(work)
	if err := os.CopyFS(work, bridgeSource); err != nil {
		return err
	}
	// The compiler's module is also in runtimes that lack the javac command.
	args := []string{"-m", "jdk.compiler/com.sun.tools.javac.Main", "-source", "11", "-target", "11", "-proc:none", "-cp", in.engineJar, "-d", "classes"}
	javac := exec.CommandContext(ctx, in.java, append(args, sources...)...)
	javac.Dir = work
	if output, err := javac.CombinedOutput(); err != nil {
		return fmt.Errorf("%w; it needs a Java 17 JDK (apt install default-jdk): %s", err, output)
	}
	if err := os.Rename(filepath.Join(work, "classes"), classes); err != nil {
		_, err = os.Stat(classes) // another process may have been quicker
		return err
	}
	return nil
}
