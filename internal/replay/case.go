package replay

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"example.com/botd/fsm"
	"example.com/botd/internal/recording"
	"example.com/botd/internal/report"
	"example.com/botd/personality"
)

// Case is a recorded moment as a table test case that passes.
type Case struct {
	Character string // a shipped one, or the full path of a file
	Name      string
	body      []string // lines of YAML, after the name
}

// MakeCase finds the fewest steps that lead to a bot's tick. The case names the bot's
// character as the library has it now, and sets the values that were different then.
func MakeCase(ctx context.Context, library *personality.Library, track *recording.Track, tick int) (Case, error) {
	reel := track.Reel()
	cursor := reel.Cursor()
	if err := cursor.Seek(tick); err != nil {
		return Case{}, err
	}
	moment, err := Explain(cursor)
	if err != nil {
		return Case{}, err
	}
	ref, current, err := findCharacter(library, cursor.Personality)
	if err != nil {
		return Case{}, err
	}
	sets := settingsBetween(current.Machine.Chart(), cursor.Personality.Machine.Chart())
	if current, err = current.With(sets...); err != nil {
		return Case{}, fmt.Errorf("%s has changed since the recording: %w", ref, err)
	}
	found, err := findScript(ctx, reel, current.Machine, moment)
	if err != nil {
		return Case{}, err
	}
	c := Case{Character: ref, Name: fmt.Sprintf("%s %s at tick %d", report.Text(track.Name), moment.deed(), tick)}
	c.body = append(c.body, "state: "+list(found.state))
	if len(sets) > 0 {
		for i, set := range sets {
			sets[i] = strings.Replace(set, "=", ": ", 1)
		}
		c.body = append(c.body, mapping("set", sets)...)
	}
	steps, err := found.write(moment)
	c.body = append(c.body, steps...)
	return c, err
}

func (m Moment) deed() string {
	if len(m.Taken) == 0 {
		return "stays in " + strings.Join(m.After, " and ")
	}
	return "goes from " + strings.Join(m.State, " and ") + " to " + strings.Join(m.After, " and ")
}

// findCharacter falls back on the chart, for a file that is gone or was on another machine.
func findCharacter(library *personality.Library, recorded *personality.Personality) (string, *personality.Personality, error) {
	own, chart := cmp.Or(recorded.Path, recorded.ID), recorded.Machine.Chart()
	var firstErr error
	for _, ref := range []string{own, recorded.ID, chart.Name} {
		p, err := library.Load(ref)
		if err == nil && base(p) == base(recorded) {
			if p.Path != "" {
				ref, err = filepath.Abs(p.Path)
			}
			return ref, p, err
		}
		firstErr = cmp.Or(firstErr, err, errUnreachable)
	}
	return "", nil, fmt.Errorf("a table test needs the bot's personality; --characters DIR can say where it is now: %w", firstErr)
}

// settingsBetween returns, as KEY=VALUE, what gives the guards of one chart the values of another.
func settingsBetween(now, then fsm.Chart) (sets []string) {
	current, _ := report.Settings(now)
	recorded, _ := report.Settings(then)
	for _, was := range recorded {
		declared := slices.ContainsFunc(now.Params, func(d fsm.Decl) bool { return d.Name == was.Name && d.Type.Scalar() })
		if declared && !slices.ContainsFunc(current, func(s report.Setting) bool { return s.Name == was.Name && s.Text() == was.Text() }) {
			sets = append(sets, was.Name+"="+was.Text())
		}
	}
	for _, score := range now.Scores {
		i := slices.IndexFunc(then.Scores, func(s fsm.Score) bool { return s.Name == score.Name })
		if i < 0 {
			continue
		}
		for _, was := range then.Scores[i].Terms {
			if !slices.ContainsFunc(score.Terms, func(t fsm.Term) bool { return t.Name == was.Name && t.Per == was.Per && t.Points == was.Points }) {
				sets = append(sets, fmt.Sprintf("%s.%s={per: %s, points: %s}", score.Name, was.Name, report.Quoted(was.Per), fsm.FormatNumber(was.Points)))
			}
		}
		for _, added := range score.Terms {
			if !slices.ContainsFunc(then.Scores[i].Terms, func(t fsm.Term) bool { return t.Name == added.Name }) {
				sets = append(sets, score.Name+"."+added.Name+"=0")
			}
		}
	}
	return sets
}

// write gives the steps as YAML, each with the facts that changed, and the last with what is expected.
func (s script) write(moment Moment) (lines []string, err error) {
	expected, err := s.expectations(moment)
	if len(s.steps) == 1 {
		return append(s.writeStep(0), expected...), err
	}
	lines = []string{"steps:"}
	for i := range s.steps {
		step := s.writeStep(i)
		if i == len(s.steps)-1 {
			step = append(step, expected...)
		} else if len(step) == 0 {
			step = []string{"wait: 0"}
		}
		lines = append(lines, item("  ", step)...)
	}
	return lines, err
}

func (s script) writeStep(i int) (lines []string) {
	chart, before := s.machine.Chart(), s.machine.NewFacts()
	if i > 0 {
		before = s.steps[i-1].facts
	}
	if wait := s.wait(i); wait > 0 {
		lines = append(lines, "wait: "+fsm.FormatNumber(wait))
	}
	var facts []string
	for id, x := range s.steps[i].facts {
		if x == before[id] {
			continue
		}
		value := fsm.FormatNumber(x)
		switch datum := s.machine.Datum(s.steps[i].facts, fsm.FactID(id)); datum.Type {
		case fsm.Bool:
			value = datum.String()
		case fsm.Choice:
			value = report.Quoted(datum.Choice)
		default:
		}
		facts = append(facts, chart.Facts[id].Name+": "+value)
	}
	lines = append(lines, mapping("facts", facts)...)
	if events := s.steps[i].events; len(events) > 0 {
		lines = append(lines, "events: "+list(recording.Names(chart.Events, events)))
	}
	return lines
}

func (s script) expectations(moment Moment) ([]string, error) {
	in, now, err := s.run()
	if err != nil {
		return nil, err
	}
	last := s.steps[len(s.steps)-1]
	err = in.Step(now, last.facts, last.events...)
	var rows, scores []string
	for _, taken := range moment.Taken {
		rows = append(rows, taken.Row)
	}
	accounts := in.Scores(last.facts)
	for _, score := range s.machine.Chart().Scores {
		if total := accounts[score.Name].Total.Number; math.Abs(total) <= math.MaxFloat64 {
			scores = append(scores, score.Name+": "+fsm.FormatNumber(total))
		}
	}
	return append([]string{"expect: " + list(moment.After), "by: " + list(rows)}, mapping("expect_scores", scores)...), err
}

func list(names []string) string {
	quoted := make([]string, len(names))
	for i, name := range names {
		quoted[i] = report.Quoted(name)
	}
	return "[" + strings.Join(quoted, ", ") + "]"
}

// mapping writes pairs on one line if they fit, and not at all if there are none.
func mapping(key string, pairs []string) []string {
	const widest = 100
	if len(pairs) == 0 {
		return nil
	}
	if line := key + ": {" + strings.Join(pairs, ", ") + "}"; len(line) <= widest {
		return []string{line}
	}
	lines := []string{key + ":"}
	for _, pair := range pairs {
		lines = append(lines, "  "+pair)
	}
	return lines
}

// item makes lines an entry of a list.
func item(indent string, lines []string) []string {
	out := []string{indent + "- " + lines[0]}
	for _, line := range lines[1:] {
		out = append(out, indent+"  "+line)
	}
	return out
}
