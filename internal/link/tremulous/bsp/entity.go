package bsp

import (
	"fmt"
	"strconv"
	"strings"

	"example.com/botd/games/geom"
)

// Entity is something that the map's author placed, as keys and values.
type Entity map[string]string

// Class returns what it is, such as func_door.
func (e Entity) Class() string { return e["classname"] }

// Origin returns where it is. A missing or senseless origin is zero, as in the game.
func (e Entity) Origin() geom.Vec3 {
	var at geom.Vec3
	if _, err := fmt.Sscan(e["origin"], &at.X, &at.Y, &at.Z); err == nil && at.Len() <= maxCoordinate {
		return at
	}
	return geom.Vec3{}
}

// Model returns the index of its shape in Map.Models, or 0 if it has none.
func (m *Map) Model(e Entity) int {
	index, err := strconv.Atoi(strings.TrimPrefix(e["model"], "*"))
	if err != nil || index < 0 || index >= len(m.Models) {
		return 0
	}
	return index
}

// parseEntities reads { "key" "value" … } blocks. Braces inside quotes are text.
func parseEntities(text string) []Entity {
	var entities []Entity
	var pair []string
	quoted := true
	for part := range strings.SplitSeq(text, `"`) {
		quoted = !quoted
		switch {
		case !quoted && strings.Contains(part, "{"):
			entities, pair = append(entities, Entity{}), nil
		case quoted && len(entities) > 0:
			if pair = append(pair, part); len(pair) == 2 {
				entities[len(entities)-1][strings.ToLower(pair[0])], pair = pair[1], nil
			}
		}
	}
	return entities
}
