package web

import (
	"slices"

	"example.com/botd/fsm"
	"example.com/botd/internal/recording"
	"example.com/botd/internal/replay"
)

// The timeline samples a tick for each column, so its cost does not grow with the recording.
const (
	maxColumns  = 2000
	plotColumns = 400
)

type timelineReply struct {
	Bot     int           `json:"bot"`
	From    int           `json:"from"`
	To      int           `json:"to"`
	Times   []float64     `json:"times"` // of each column
	Lanes   []lane        `json:"lanes"`
	Plots   []replay.Plot `json:"plots"`
	Columns int           `json:"columns"`
}

type lane struct {
	Bot    int      `json:"bot"`
	Name   string   `json:"name"`
	States [][]leaf `json:"states"`
	Runs   [][2]int `json:"runs"` // the first column, and a place in States or -1 where the bot is absent
}

type leaf struct {
	Name  string `json:"name"`
	Shade int    `json:"shade"` // its place among the chart's leaves
}

// timeline covers the chosen bot's ticks from "from" up to "to".
func timeline(q question) (out timelineReply, err error) {
	first, end := q.reel.Span()
	out.Bot, out.From = q.track.ID, min(max(q.number("from", first), first), end-1)
	out.To = min(max(q.number("to", end), out.From+1), end)
	ticks := sample(out.From, out.To, min(q.number("columns", maxColumns), maxColumns))
	out.Columns = len(ticks)
	for _, tick := range ticks {
		out.Times = append(out.Times, q.reel.Time(tick))
	}
	for _, other := range q.company() {
		out.Lanes = append(out.Lanes, q.lane(other, ticks))
	}
	out.Plots, err = replay.Plots(q.reel, sample(out.From, out.To, plotColumns))
	return out, err
}

func sample(from, to, most int) []int {
	ticks := make([]int, min(to-from, max(1, most)))
	for i := range ticks {
		ticks[i] = from + i*(to-from)/len(ticks)
	}
	return ticks
}

func (q question) lane(track *recording.Track, ticks []int) lane {
	out, reel := lane{Bot: track.ID, Name: track.Name, States: [][]leaf{}}, q.reel
	if track != q.track {
		reel = track.Reel()
	}
	var known [][]string
	for column, own := range ticks {
		place := -1
		if tick, there := q.beside(track, reel, own); there {
			state := reel.State(tick)
			if place = slices.IndexFunc(known, func(names []string) bool { return slices.Equal(names, state) }); place < 0 {
				place, known = len(known), append(known, state)
				out.States = append(out.States, leaves(reel.Personality(tick).Machine, state))
			}
		}
		if column == 0 || out.Runs[len(out.Runs)-1][1] != place {
			out.Runs = append(out.Runs, [2]int{column, place})
		}
	}
	return out
}

func leaves(machine *fsm.Machine, names []string) (found []leaf) {
	shade := 0
	for id, name := range machine.StateNames() {
		if !machine.IsLeaf(fsm.StateID(id)) {
			continue
		}
		if slices.Contains(names, name) {
			found = append(found, leaf{name, shade})
		}
		shade++
	}
	return found
}
