package classic

import (
	"archive/zip"
	"bytes"
	"cmp"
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

	"github.com/agnivade/levenshtein"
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
			robots[i], err = seatRobot(classes, e.Label, len(e.Players))
		} else {
			robots[i], err = in.findRobot(e.Robot)
		}
		if err != nil {
			return nil, err
		}
	}
	return robots, nil
}

var unfitForVersion = regexp.MustCompile(`[^A-Za-z0-9-]+`)

// seatRobot packs the robot that stands for a player, as a team if there are
// several. The label becomes its version, which the window shows.
func seatRobot(classes, label string, players int) (robot, error) {
	class, err := os.ReadFile(filepath.Join(classes, "botd", "Seat.class"))
	if err != nil {
		return robot{}, err
	}
	version := cmp.Or(fmt.Sprintf("%.20s", unfitForVersion.ReplaceAllString(label, "")), "1")
	if players > 1 {
		version += fmt.Sprint(".", players)
	}
	r := robot{name: "botd.Seat", tanks: players}
	files := map[string][]byte{
		"botd/Seat.class":      class,
		"botd/Seat.properties": fmt.Appendf(nil, "robot.classname=botd.Seat\nrobot.version=%s\nrobocode.version=1.9\n", version),
	}
	if players > 1 {
		r.name = "botd.Team"
		members := slices.Repeat([]string{"botd.Seat " + version}, players)
		files["botd/Team.team"] = fmt.Appendf(nil, "team.members=%s\nteam.version=%s\nrobocode.version=1.9\n", strings.Join(members, ","), version)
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

// candidate is a robot that can be asked for by name.
type candidate struct {
	name, version string
	jar           string // the path of its jar, or else
	description   string // that of its .properties or .team file among the installed classes
}

// candidates lists the installed robots, and then those in $ROBOCODE_JARS.
func (in installation) candidates() (all []candidate) {
	// A folder that is missing or unreadable holds no robots.
	_ = fs.WalkDir(os.DirFS(in.robotsDir), ".", func(file string, _ fs.DirEntry, _ error) error {
		if ext := path.Ext(file); ext == ".properties" || ext == ".team" {
			all = append(all, candidate{name: className(file), description: file})
		}
		return nil
	})
	for _, dir := range append([]string{in.robotsDir}, filepath.SplitList(os.Getenv("ROBOCODE_JARS"))...) {
		entries, _ := os.ReadDir(dir)
		for _, e := range entries {
			if m := jarName.FindStringSubmatch(e.Name()); m != nil {
				all = append(all, candidate{name: m[1], version: m[2], jar: filepath.Join(dir, e.Name())})
			}
		}
	}
	return all
}

var jarName = regexp.MustCompile(`(?i)^(.+?)(?:_([^_]+))?\.jar$`)

func (in installation) findRobot(ref string) (robot, error) {
	if strings.EqualFold(filepath.Ext(ref), ".jar") {
		return openJar(ref)
	}
	var known, versions []string
	var found []candidate
	name, version, _ := strings.Cut(ref, " ")
	for _, c := range in.candidates() {
		known = append(known, c.name)
		wanted := strings.EqualFold(c.name, name) && (version == "" || strings.EqualFold(c.version, version))
		if wanted && !slices.Contains(versions, c.version) {
			found, versions = append(found, c), append(versions, c.version)
		}
	}
	switch {
	case len(found) == 0:
		return robot{}, fmt.Errorf("no robot is called %q%s; give the path of its jar, or set ROBOCODE_JARS to the folder that holds it", ref, nearest(name, known))
	case found[0].jar == "":
		return in.looseRobot(found[0].description)
	case len(found) > 1:
		return robot{}, fmt.Errorf("%s has the versions %s: say which, as in %q", name, strings.Join(versions, ", "), name+" "+versions[0])
	}
	return openJar(found[0].jar)
}

func nearest(name string, known []string) string {
	if len(known) == 0 {
		return ""
	}
	distance := func(s string) int { return levenshtein.ComputeDistance(strings.ToLower(s), strings.ToLower(name)) }
	return fmt.Sprintf(" (the nearest is %s)", slices.MinFunc(known, func(a, b string) int { return distance(a) - distance(b) }))
}

// looseRobot packs a robot that is installed as class files, such as the
// samples, with the rest of its package. The data that they have saved stays out.
func (in installation) looseRobot(description string) (robot, error) {
	dir := os.DirFS(in.robotsDir)
	files := map[string][]byte{}
	err := fs.WalkDir(dir, path.Dir(description), func(file string, _ fs.DirEntry, err error) error {
		if ext := path.Ext(file); err == nil && (ext == ".class" || ext == ".properties" || ext == ".team") {
			files[file], err = fs.ReadFile(dir, file)
		}
		return err
	})
	if err != nil {
		return robot{}, err
	}
	r := describe(description, files[description])
	r.jar, err = pack(files)
	return r, err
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
	name := className(file)
	r := robot{name: name, title: name, tanks: 1}
	if m := versionLine.FindSubmatch(text); m != nil {
		r.title += " " + string(m[1])
	}
	if m := membersLine.FindSubmatch(text); m != nil {
		r.tanks = len(strings.FieldsFunc(strings.TrimSpace(string(m[1])), func(c rune) bool { return c == ',' }))
	}
	return r
}

func className(file string) string {
	return strings.ReplaceAll(strings.TrimSuffix(file, path.Ext(file)), "/", ".")
}
