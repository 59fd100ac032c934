package bot

import "encoding/json"

// Figures are a game's own numbers, by name. In JSON they stand beside the other fields.
type Figures map[string]float64

// Result is how a match went.
type Result struct {
	Game    string     `json:"game"`
	Seed    uint64     `json:"seed"`
	Ticks   int        `json:"ticks"`
	Outcome string     `json:"outcome,omitempty"` // in a few words
	Merit   float64    `json:"merit"`             // what the first player should make as large as it can
	Bots    []Standing `json:"bots"`              // the players first
	Figures Figures    `json:"-"`
}

// Standing is how a match went for one bot.
type Standing struct {
	Name         string         `json:"name"`
	Character    string         `json:"character"`
	Score        float64        `json:"score"`
	TicksInState map[string]int `json:"ticks_in_state"` // by leaf
	Figures      Figures        `json:"-"`
}

// MarshalJSON writes the figures beside the other fields.
func (r Result) MarshalJSON() ([]byte, error) {
	type plain Result
	return marshalBeside(plain(r), r.Figures)
}

// UnmarshalJSON reads what MarshalJSON writes.
func (r *Result) UnmarshalJSON(data []byte) (err error) {
	type plain Result
	r.Figures, err = unmarshalBeside(data, (*plain)(r), "seed", "ticks", "merit")
	return err
}

// MarshalJSON writes the figures beside the other fields.
func (r Standing) MarshalJSON() ([]byte, error) {
	type plain Standing
	if r.TicksInState == nil {
		r.TicksInState = map[string]int{}
	}
	return marshalBeside(plain(r), r.Figures)
}

// UnmarshalJSON reads what MarshalJSON writes.
func (r *Standing) UnmarshalJSON(data []byte) (err error) {
	type plain Standing
	r.Figures, err = unmarshalBeside(data, (*plain)(r), "score")
	return err
}

func marshalBeside[T any](fields T, figures Figures) ([]byte, error) {
	object, err := json.Marshal(fields)
	if err != nil || len(figures) == 0 {
		return object, err
	}
	more, err := json.Marshal(figures)
	if err != nil {
		return nil, err
	}
	more[0] = ','
	return append(object[:len(object)-1], more...), nil
}

// unmarshalBeside takes every number that is not one of the numeric fields for a figure.
func unmarshalBeside[T any](data []byte, fields *T, numeric ...string) (Figures, error) {
	var all map[string]json.RawMessage
	if err := json.Unmarshal(data, &all); err != nil {
		return nil, err
	}
	for _, name := range numeric {
		delete(all, name)
	}
	figures := Figures{}
	for name, raw := range all {
		var x *float64
		if json.Unmarshal(raw, &x) == nil && x != nil {
			figures[name] = *x
		}
	}
	return figures, json.Unmarshal(data, fields)
}
