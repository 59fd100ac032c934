package tremulous

import (
	"math"
	"slices"

	"example.com/botd/games/geom"
)

// maxPlots bounds the work of finding the floor, which is done within a tick. A larger map is drawn as walls alone.
const maxPlots = 1 << 19

// plan divides a map into plots along the lines of its walls, which run along the axes.
// An outline alone does not say which side is floor, and storeys overlap, so the floor
// is found by spreading from places that are known to be on it.
type plan struct {
	xs, ys []float64
	plots  []uint8 // by row, with a border all round
}

// What a plot's byte says.
const (
	wallWest = 1 << iota
	wallSouth
	reached
	onFloor
)

// floorTiles returns the corners of rectangles that cover the floor, as x1, y1, x2, y2 for each.
func floorTiles(outline [][2]geom.Vec, landmarks []geom.Vec3) []float64 {
	var p plan
	for _, edge := range outline {
		p.xs, p.ys = append(p.xs, math.Round(edge[0].X), math.Round(edge[1].X)), append(p.ys, math.Round(edge[0].Y), math.Round(edge[1].Y))
	}
	slices.Sort(p.xs)
	slices.Sort(p.ys)
	if p.xs, p.ys = slices.Compact(p.xs), slices.Compact(p.ys); len(p.xs)*len(p.ys) > maxPlots {
		return nil
	}
	p.plots = make([]uint8, p.width()*(len(p.ys)+1))
	for _, edge := range outline {
		p.addWall(edge)
	}
	for _, landmark := range landmarks {
		p.spread(p.place(landmark.Flat()))
	}
	return p.tiles()
}

func (p *plan) width() int { return len(p.xs) + 1 }

// place returns the plot that holds a point, or that has it on its west or south side.
func (p *plan) place(at geom.Vec) int {
	column, _ := slices.BinarySearch(p.xs, math.Round(at.X)+0.5)
	row, _ := slices.BinarySearch(p.ys, math.Round(at.Y)+0.5)
	return row*p.width() + column
}

func (p *plan) addWall(edge [2]geom.Vec) {
	a, b := p.place(edge[0]), p.place(edge[1])
	side, stride := uint8(wallSouth), 1
	if a/p.width() != b/p.width() {
		side, stride = wallWest, p.width()
	}
	for plot := min(a, b); plot < max(a, b); plot += stride {
		p.plots[plot] |= side
	}
}

// spread marks what can be reached from a plot as floor, unless a gap in the walls leads off the map.
func (p *plan) spread(start int) {
	var region []int
	visit := func(plot int, barred uint8) {
		if barred == 0 && p.plots[plot]&reached == 0 {
			p.plots[plot] |= reached
			region = append(region, plot)
		}
	}
	visit(start, 0)
	width, mark := p.width(), uint8(onFloor)
	for done := 0; done < len(region); { // it grows meanwhile
		plot := region[done]
		done++
		if column := plot % width; column == 0 || column == width-1 || plot < width || plot >= len(p.plots)-width {
			mark = 0
			continue
		}
		visit(plot-1, p.plots[plot]&wallWest)
		visit(plot+1, p.plots[plot+1]&wallWest)
		visit(plot-width, p.plots[plot]&wallSouth)
		visit(plot+width, p.plots[plot+width]&wallSouth)
	}
	for _, plot := range region {
		p.plots[plot] |= mark
	}
}

func (p *plan) tiles() (corners []float64) {
	for plot := 0; plot < len(p.plots); plot++ {
		first := plot
		for p.plots[plot]&onFloor != 0 { // the border ends every run
			plot++
		}
		if row := first / p.width(); plot > first {
			corners = append(corners, p.xs[first%p.width()-1], p.ys[row-1], p.xs[plot%p.width()-1], p.ys[row])
		}
	}
	return corners
}
