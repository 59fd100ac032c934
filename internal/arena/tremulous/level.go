package tremulous

import (
	"embed"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"sync"

	"example.com/botd/games/geom"
	"example.com/botd/games/tremulous"
)

// A map is a picture in text, north at the top. Each character is a square of cellSize:
// '#' is wall, '.' floor, '+' a place where aliens may build, and a letter a structure.
// A 'u' is a turret that starts battered.
//
//go:embed maps/*.txt
var mapFiles embed.FS

const (
	cellSize = 100
	battered = 'u'
	// landmarkSpacing is the least distance between landmarks that see each other.
	landmarkSpacing = 290
)

var legend = map[rune]tremulous.Kind{
	'R': tremulous.Reactor, 'P': tremulous.Repeater, 'N': tremulous.Telenode, 'A': tremulous.Armoury,
	'M': tremulous.Medistation, 'U': tremulous.Turret, battered: tremulous.Turret,
	'O': tremulous.Overmind, 'e': tremulous.Egg, 'a': tremulous.AcidTube,
}

// terrain is what a cell holds, from the most open.
type terrain uint8

const (
	floor     terrain = iota
	cluttered         // a bulky structure starts here, so ways lead round it
	wall
)

// site is a place for a structure. One that starts empty has no kind.
type site struct {
	pos      geom.Vec
	kind     tremulous.Kind
	battered bool
}

// Level is a map. It never changes, and matches may share it.
type Level struct {
	width     int
	cells     []terrain
	sites     []site
	landmarks []geom.Vec3
	routes    []func() []int32 // by goal: the next cell from each cell
}

var levels = sync.OnceValue(func() map[string]func() (*Level, error) {
	all := map[string]func() (*Level, error){}
	for _, name := range Maps() {
		all[name] = sync.OnceValues(func() (*Level, error) {
			text, err := mapFiles.ReadFile("maps/" + name + ".txt")
			if err != nil {
				return nil, err
			}
			return parseLevel(string(text))
		})
	}
	return all
})

// Maps returns the names of the built-in maps, in order.
func Maps() []string {
	names, _ := fs.Glob(mapFiles, "maps/*.txt") // the pattern is well formed
	for i, path := range names {
		names[i] = strings.TrimSuffix(strings.TrimPrefix(path, "maps/"), ".txt")
	}
	return names
}

// Map returns a built-in map.
func Map(name string) (*Level, error) {
	load, ok := levels()[name]
	if !ok {
		return nil, fmt.Errorf("no map is called %q", name)
	}
	return load()
}

func parseLevel(text string) (*Level, error) {
	rows := strings.Fields(text)
	l := &Level{}
	for y, row := range slices.Backward(rows) {
		if l.width = len(rows[0]); len(row) != l.width {
			return nil, fmt.Errorf("row %d is %d wide, but the first is %d", y+1, len(row), l.width)
		}
		for x, mark := range row {
			edge := x == 0 || y == 0 || x == l.width-1 || y == len(rows)-1
			if edge && mark != '#' || !l.addCell(mark) {
				return nil, fmt.Errorf("row %d, column %d: %q cannot stand here", y+1, x+1, mark)
			}
		}
	}
	for cell := range l.cells {
		l.routes = append(l.routes, sync.OnceValue(func() []int32 { return l.route(cell) }))
		l.markIfUnseen(cell)
	}
	return l, nil
}

func (l *Level) addCell(mark rune) bool {
	kind, isStructure := legend[mark]
	if isStructure || mark == '+' {
		l.sites = append(l.sites, site{l.centre(len(l.cells)), kind, mark == battered})
	}
	switch {
	case mark == '#':
		l.cells = append(l.cells, wall)
	case isSolid(kind) && kind.Spec().Radius > tremulous.HumanRadius:
		l.cells = append(l.cells, cluttered)
	default:
		l.cells = append(l.cells, floor)
	}
	return isStructure || strings.ContainsRune("#.+", mark)
}

// markIfUnseen makes a cell a landmark if it is bare floor and no other is near.
func (l *Level) markIfUnseen(cell int) {
	pos := l.centre(cell)
	covers := func(mark geom.Vec3) bool {
		return mark.Flat().Dist(pos) < landmarkSpacing && l.visible(pos, mark.Flat())
	}
	bare := l.cells[cell] == floor && !slices.ContainsFunc(l.sites, func(s site) bool { return s.pos == pos })
	if bare && !slices.ContainsFunc(l.landmarks, covers) {
		l.landmarks = append(l.landmarks, pos.At(tremulous.StandHeight))
	}
}

func (l *Level) centre(cell int) geom.Vec {
	return geom.Vec{X: (float64(cell%l.width) + 0.5) * cellSize, Y: (float64(cell/l.width) + 0.5) * cellSize}
}

// cellAt returns the cell of a point, or a corner of the outer wall for a point off the map.
func (l *Level) cellAt(p geom.Vec) int {
	x, y := int(p.X/cellSize), int(p.Y/cellSize)
	if x < 0 || y < 0 || x >= l.width || y*l.width >= len(l.cells) {
		return 0
	}
	return y*l.width + x
}

// outline returns the faces of the walls, each as long as it runs straight.
func (l *Level) outline() [][2]geom.Vec {
	var lines [][2]geom.Vec
	for _, side := range [...]struct {
		before int // how far back the cell across the face is
		span   geom.Vec
	}{{l.width, geom.Vec{X: cellSize}}, {1, geom.Vec{Y: cellSize}}} {
		endingAt := map[geom.Vec]int{}
		for cell := l.width; cell < len(l.cells); cell++ {
			if (l.cells[cell] == wall) == (l.cells[cell-side.before] == wall) {
				continue
			}
			start := l.centre(cell).Sub(geom.Vec{X: cellSize / 2, Y: cellSize / 2})
			line, continues := endingAt[start]
			if !continues {
				line, lines = len(lines), append(lines, [2]geom.Vec{start})
			}
			lines[line][1] = start.Add(side.span)
			endingAt[lines[line][1]] = line
		}
	}
	return lines
}
