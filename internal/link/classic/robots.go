package classic

import (
	"archive/zip"
	"bytes"
	"context"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

const maxJar = 64 << 20

// robot is a robot or a team, packed as the engine loads it.
type robot struct {
	name  string // its class, or its team file's name in the same form
	title string // for results; empty for our own
	tanks int
	jar   []byte
}

// fileName goes by content, so a warm engine never takes one jar for another that it has cached.
func (r robot) fileName() string { return fmt.Sprintf("%.8x.jar", sha256.Sum256(r.jar)) }

// IsRobot reports whether a name has the form of a classic robot's: a jar, or a class in a package.
func IsRobot(name string) bool {
	switch strings.ToLower(filepath.Ext(name)) {
	case ".jar":
		return true
	case "", ".yaml", ".yml":
		return false
	}
	return !strings.ContainsAny(name, `/\`)
}

func (in installation) lineUp(ctx context.Context, entrants []Entrant) ([]robot, error) {
	classes, err := in.bridge(ctx)
	if err != nil {
		return nil, err
	}
	robots := make([]robot, len(entrants))
	for i, e := range entrants {
		if len(e.Players) > 0 {
			robots[i], err = seatRobot(classes, len(e.Players))
		} else {
			robots[i], err = in.findRobot(e.Robot)
		}
		if err != nil {
			return nil, err
		}
	}
	return robots, nil
}

// seatRobot packs the robot that stands for a player, as a team if there are several.
func seatRobot(classes string, players int) (robot, error) {
	class, err := os.ReadFile(filepath.Join(classes, "botd", "Seat.class"))
	if err != nil {
		return robot{}, err
	}
	r := robot{name: "botd.Seat", tanks: players}
	files := map[string][]byte{
		"botd/Seat.class":      class,
		"botd/Seat.properties": fmt.Appendf(nil, "robot.classname=botd.Seat\nrobot.version=%d\nrobocode.version=1.9\n", players),
	}
	if players > 1 {
		r.name = "botd.Team"
		members := slices.Repeat([]string{fmt.Sprint("botd.Seat ", players)}, players)
		files["botd/Team.team"] = fmt.Appendf(nil, "team.members=%s\nteam.version=%d\nrobocode.version=1.9\n", strings.Join(members, ","), players)
	}
	r.jar, err = pack(files)
	return r, err
}

func pack(files map[string][]byte) ([]byte, error) {
	var jar bytes.Buffer
	z := zip.NewWriter(&jar)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		w, err := z.Create(name)
		if err != nil {
			return nil, err
		}
		if _, err := w.Write(files[name]); err != nil {
			return nil, err
		}
	}
	err := z.Close()
	return jar.Bytes(), err
}

func (in installation) findRobot(ref string) (robot, error) {
	if strings.EqualFold(filepath.Ext(ref), ".jar") {
		return openJar(ref)
	}
	if r, found, err := in.looseRobot(ref); found {
		return r, err
	}
	// Jars are called NAME_VERSION.jar.
	stem := strings.ToLower(strings.Replace(ref, " ", "_", 1))
	var jars []string
	for _, dir := range append([]string{in.robotsDir}, filepath.SplitList(os.Getenv("ROBOCODE_JARS"))...) {
		entries, _ := os.ReadDir(dir) // a missing folder holds no robots
		for _, e := range entries {
			name, isJar := strings.CutSuffix(strings.ToLower(e.Name()), ".jar")
			if isJar && name == stem {
				return openJar(filepath.Join(dir, e.Name()))
			}
			if version, ok := strings.CutPrefix(name, stem+"_"); isJar && ok && !strings.Contains(version, "_") {
				jars = append(jars, filepath.Join(dir, e.Name()))
			}
		}
	}
	switch len(jars) {
	case 0:
		return robot{}, fmt.Errorf("no robot is called %q: give the path of its jar, or set ROBOCODE_JARS to the folder that holds it", ref)
	case 1:
		return openJar(jars[0])
	}
	return robot{}, fmt.Errorf("%q could be any of %s: add the version, or give the path", ref, strings.Join(jars, ", "))
}

// looseRobot packs a robot that is installed as class files, such as the
// samples, with the rest of its package. The data that they have saved stays out.
func (in installation) looseRobot(name string) (r robot, found bool, err error) {
	dir, base := os.DirFS(in.robotsDir), strings.ReplaceAll(name, ".", "/")
	var description string
	for _, ext := range []string{".properties", ".team"} {
		if _, err := fs.Stat(dir, base+ext); err == nil {
			description = base + ext
		}
	}
	if description == "" {
		return r, false, nil
	}
	files := map[string][]byte{}
	err = fs.WalkDir(dir, path.Dir(base), func(file string, _ fs.DirEntry, err error) error {
		if ext := path.Ext(file); err == nil && (ext == ".class" || ext == ".properties" || ext == ".team") {
			files[file], err = fs.ReadFile(dir, file)
		}
		return err
	})
	if err != nil {
		return r, true, err
	}
	r = describe(description, files[description])
	r.jar, err = pack(files)
	return r, true, err
}

// openJar reads a packaged robot or team. A team's jar also holds its members.
func openJar(file string) (robot, error) {
	if info, err := os.Stat(file); err == nil && info.Size() > maxJar {
		return robot{}, fmt.Errorf("%s is over %d MB, too large for a robot", file, maxJar>>20)
	}
	data, err := os.ReadFile(file)
	if err != nil {
		return robot{}, err
	}
	jar, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return robot{}, fmt.Errorf("%s is not a jar: %w", file, err)
	}
	held := robotsIn(jar)
	if len(held) > 1 {
		held = slices.DeleteFunc(held, func(r robot) bool { return !strings.HasPrefix(filepath.Base(file), r.name+"_") })
	}
	if len(held) != 1 {
		return robot{}, fmt.Errorf("%s must hold one robot or team, or be called NAME_VERSION.jar after one that it holds; Robocode's packager makes such jars", file)
	}
	held[0].jar = data
	return held[0], nil
}

// robotsIn returns a jar's teams or, if it has none, its robots.
func robotsIn(jar *zip.Reader) []robot {
	const maxDescription = 1 << 16
	var robots, teams []robot
	for _, f := range jar.File {
		ext := path.Ext(f.Name)
		if (ext != ".team" && ext != ".properties") || f.UncompressedSize64 > maxDescription {
			continue
		}
		text, _ := fs.ReadFile(jar, f.Name) // what cannot be read describes no robot
		if ext == ".team" {
			teams = append(teams, describe(f.Name, text))
		} else if bytes.Contains(text, []byte("robot.classname")) {
			robots = append(robots, describe(f.Name, text))
		}
	}
	if len(teams) > 0 {
		return teams
	}
	return robots
}

var (
	versionLine = regexp.MustCompile(`(?m)^(?:robot|team)\.version\s*=[ \t]*(\S+)`)
	membersLine = regexp.MustCompile(`(?m)^team\.members\s*=(.*)`)
)

// describe reads a robot's .properties file or a team's .team file.
func describe(file string, text []byte) robot {
	name := strings.ReplaceAll(strings.TrimSuffix(file, path.Ext(file)), "/", ".")
	r := robot{name: name, title: name, tanks: 1}
	if m := versionLine.FindSubmatch(text); m != nil {
		r.title += " " + string(m[1])
	}
	if m := membersLine.FindSubmatch(text); m != nil {
		r.tanks = len(strings.FieldsFunc(strings.TrimSpace(string(m[1])), func(c rune) bool { return c == ',' }))
	}
	return r
}
