package tremulous

// Class is a form that an alien takes.
type Class uint8

// The alien classes.
const (
	Granger Class = iota + 1
	AdvancedGranger
	Dretch
	Basilisk
	AdvancedBasilisk
	Marauder
	AdvancedMarauder
	Dragoon
	AdvancedDragoon
	Tyrant
)

// ClassSpec is the numbers of a class.
type ClassSpec struct {
	Name     string
	Health   int
	Speed    float64
	Regrowth float64 // health a second, on creep
	Evos     int     // its price from a dretch
	Stage    Stage
	Bounty   int     // what humans earn for the kill
	Radius   float64 // half its width

	Damage, Reach, Interval float64 // of its main attack
}

var classSpecs = [...]ClassSpec{
	Granger:          {"granger", 50, 288, 2, 0, 1, 240, 20, 20, 64, 1},
	AdvancedGranger:  {"advanced granger", 75, 288, 3, 0, 2, 300, 20, 20, 64, 1},
	Dretch:           {"dretch", 25, 448, 1.25, 0, 1, 180, 15, 36, 64, 0.5},
	Basilisk:         {"basilisk", 60, 400, 1.8, 1, 1, 270, 18, 32, 64, 0.6},
	AdvancedBasilisk: {"advanced basilisk", 80, 400, 2.4, 2, 2, 330, 21, 32, 67, 0.5},
	Marauder:         {"marauder", 150, 384, 4.5, 2, 1, 420, 23, 40, 80, 0.5},
	AdvancedMarauder: {"advanced marauder", 175, 384, 5.25, 3, 2, 540, 25, 40, 82, 0.4},
	Dragoon:          {"dragoon", 200, 352, 6, 3, 1, 600, 26, 80, 80, 0.9},
	AdvancedDragoon:  {"advanced dragoon", 250, 352, 7.5, 4, 2, 720, 29, 80, 83, 0.8},
	Tyrant:           {"tyrant", 350, 384, 8.75, 5, 3, 960, 32, 100, 100, 0.8},
}

// Spec returns the class's numbers, or a dretch's for an unknown one. They must not be changed.
func (c Class) Spec() *ClassSpec {
	if c < Granger || c > Tyrant {
		c = Dretch
	}
	return &classSpecs[c]
}

// String returns the class's name.
func (c Class) String() string { return c.Spec().Name }
