package league

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"path"
	"slices"
	"strconv"
	"strings"

	"example.com/botd/fsm"
	"example.com/botd/personality"
)

// MaxDimensions is how many numbers one run can tune.
const MaxDimensions = 500

// tunables lists a personality's parameters, with groups spelled out, and then the points of its scores.
func tunables(p *personality.Personality) fsm.Params {
	all := p.Machine.Params().Flat()
	for _, score := range p.Machine.Chart().Scores {
		for _, term := range score.Terms {
			all = append(all, fsm.Decl{Name: score.Name + "." + term.Name, Type: fsm.Number, Doc: term.Doc, Value: fsm.Value{Number: term.Points}})
		}
	}
	return all
}

// knob is a parameter being tuned. A list of numbers takes a dimension for each.
type knob struct {
	fsm.Decl
	low, high float64
}

// space maps the points of a search, in which each range spans 0 to 1, to values.
type space []knob

// newSpace reads patterns such as "rush.*" and "rush.threshold=0:10". A later one wins.
// It also returns the names that match but cannot be tuned.
func newSpace(p *personality.Personality, patterns []string) (s space, skipped []string, err error) {
	all := tunables(p)
	spans := make([]*string, len(all))
	for _, text := range patterns {
		pattern, span, _ := strings.Cut(text, "=")
		matched, err := matching(all, pattern)
		if err != nil {
			return nil, nil, err
		}
		for _, i := range matched {
			if spans[i] == nil || span != "" {
				spans[i] = &span
			}
		}
	}
	for i, decl := range all {
		if spans[i] == nil {
			continue
		}
		k, err := newKnob(decl, *spans[i])
		switch {
		case err != nil:
			return nil, nil, err
		case math.IsInf(k.high-k.low, 0):
			return nil, nil, fmt.Errorf("%s: the range is too wide to search; give one, as in %[1]s=0:10", k.Name)
		case k.low < k.high:
			s = append(s, k)
		default:
			skipped = append(skipped, decl.Name)
		}
	}
	if len(s) == 0 {
		return nil, nil, fmt.Errorf("nothing to tune in %s: only numbers and switches with room to change can be tuned", strings.Join(patterns, ", "))
	}
	if n := len(s.start()); n > MaxDimensions {
		return nil, nil, fmt.Errorf("that is %d numbers to tune; the limit is %d", n, MaxDimensions)
	}
	return s, skipped, nil
}

// matching takes a name without a star to cover all that lies under it too.
func matching(all fsm.Params, pattern string) (matched []int, err error) {
	// To path.Match a slash is special, and in a name it is not.
	plain := func(name string) string { return strings.ReplaceAll(fsm.Fold(name), "/", "\x00") }
	for i, decl := range all {
		whole, err := path.Match(plain(pattern), plain(decl.Name))
		if err != nil {
			return nil, fmt.Errorf("%.80q is not a pattern such as rush.*", pattern)
		}
		if whole || strings.HasPrefix(plain(decl.Name), plain(pattern)+".") {
			matched = append(matched, i)
		}
	}
	if len(matched) == 0 {
		return nil, fsm.Unknown("parameter", pattern, all.Names())
	}
	return matched, nil
}

// newKnob gives no range to what cannot be tuned. Where the chart declares no bound,
// it reaches twice the value's size, and at least 2, beyond the value.
func newKnob(decl fsm.Decl, span string) (knob, error) {
	k := knob{Decl: decl}
	values := k.values()
	if len(values) == 0 {
		return k, nil
	}
	k.low, k.high = decl.Range()
	if span != "" && decl.Type != fsm.Bool {
		return k, k.narrow(span)
	}
	least, most := slices.Min(values), slices.Max(values)
	reach := 2 * max(1, -least, most)
	if math.IsInf(k.low, 0) {
		k.low = significant(least-reach, 12)
	}
	if math.IsInf(k.high, 0) {
		k.high = significant(most+reach, 12)
	}
	if k.whole() {
		k.low, k.high = math.Ceil(k.low), math.Floor(k.high)
	}
	return k, nil
}

func (k *knob) narrow(span string) error {
	from, to, _ := strings.Cut(span, ":")
	low, noLow := strconv.ParseFloat(strings.TrimSpace(from), 64)
	high, noHigh := strconv.ParseFloat(strings.TrimSpace(to), 64)
	if errors.Join(noLow, noHigh) != nil || !(low < high) {
		return fmt.Errorf("%s: %.80q is not a range such as 0.5:10, with the lower end first", k.Name, span)
	}
	for _, end := range []float64{low, high} {
		if err := k.CheckNumber(end); err != nil {
			return fmt.Errorf("%s: %w", k.Name, err)
		}
	}
	k.low, k.high = low, high
	return nil
}

func (k knob) values() []float64 {
	if k.Type.Numeric() || k.Type == fsm.Bool {
		return []float64{k.Value.Number}
	}
	return k.Value.Numbers
}

func (k knob) whole() bool { return k.Type == fsm.Integer || k.Type == fsm.Bool }

// start is the point of the personality's own values.
func (s space) start() (point []float64) {
	for _, k := range s {
		for _, x := range k.values() {
			place := (x - k.low) / (k.high - k.low)
			if k.whole() { // each whole number has an equal cell
				place = (x - k.low + 0.5) / (k.high - k.low + 1)
			}
			point = append(point, min(max(place, 0), 1))
		}
	}
	return point
}

// deviations widens the step where it would seldom reach the next whole number, or the other side of a switch.
func (s space) deviations(step float64) (all []float64) {
	for _, k := range s {
		deviation := step
		if k.whole() {
			deviation = max(step, 0.8/(k.high-k.low+1))
		}
		all = append(all, slices.Repeat([]float64{deviation}, len(k.values()))...)
	}
	return all
}

// value folds a coordinate back into the range. The mirrors stand a little outside
// it, so that the ends themselves, which often mean "never", get tried.
func (k knob) value(place float64) float64 {
	const margin, width = 0.05, 1.1
	place = math.Abs(math.Remainder(place+margin, 2*width)) - margin
	x := math.Floor(k.low + place*(k.high-k.low+1))
	if !k.whole() {
		// Four digits of the range are all that a search can tell apart, or a reader wants.
		decimals := max(0, 3-int(math.Floor(math.Log10(k.high-k.low))))
		x, _ = strconv.ParseFloat(strconv.FormatFloat(k.low+place*(k.high-k.low), 'f', decimals, 64), 64)
	}
	return min(max(x, k.low), k.high)
}

// Change is a tuned parameter. Its values are written as in a personality file.
type Change struct {
	Param string `json:"param"`
	From  string `json:"from"`
	To    string `json:"to"`
	Range string `json:"range"` // that was searched
	Doc   string `json:"doc,omitempty"`
}

// changes returns the values at a point that differ from the personality's own.
func (s space) changes(point []float64) []Change {
	changes, start := []Change{}, s.start()
	for _, k := range s {
		values := slices.Clone(k.values())
		for i, own := range values {
			if point[0] != start[0] || own < k.low || own > k.high {
				values[i] = k.value(point[0])
			}
			point, start = point[1:], start[1:]
		}
		if !slices.Equal(values, k.values()) {
			changes = append(changes, Change{k.Name, k.format(k.values()...), k.format(values...), k.span(), k.Doc})
		}
	}
	return changes
}

func (k knob) span() string {
	if k.Type == fsm.Bool {
		return "false or true"
	}
	return fsm.FormatNumber(k.low) + " to " + fsm.FormatNumber(k.high)
}

func (k knob) format(values ...float64) string {
	if k.Type == fsm.Bool {
		return strconv.FormatBool(values[0] != 0)
	}
	texts := make([]string, len(values))
	for i, x := range values {
		texts[i] = fsm.FormatNumber(x)
	}
	if k.Type == fsm.Numbers {
		return "[" + strings.Join(texts, ", ") + "]"
	}
	return texts[0]
}

func assignments(changes []Change) []string {
	sets := make([]string, len(changes))
	for i, change := range changes {
		sets[i] = change.Param + "=" + change.To
	}
	return sets
}

// apply sets the changes under each first word at once, since every setting costs a pass over the chart.
func apply(p *personality.Personality, changes []Change) (*personality.Personality, error) {
	var sets []string
	under := map[string][]string{}
	for _, change := range changes {
		if head, rest, dotted := strings.Cut(change.Param, "."); dotted {
			under[head] = append(under[head], strconv.Quote(rest)+": "+change.To)
		} else {
			sets = append(sets, head+"="+change.To)
		}
	}
	for _, head := range slices.Sorted(maps.Keys(under)) {
		sets = append(sets, head+"={"+strings.Join(under[head], ", ")+"}")
	}
	return p.With(sets...)
}
