package tremulous

import (
	"cmp"
	"strings"

	"example.com/botd/games/tremulous"
	"example.com/botd/internal/scene"
)

const (
	kinds   = int(tremulous.Repeater) + 1
	classes = int(tremulous.Tyrant) + 1
)

// Structures and aliens have a style for each kind and class, so that the page can name them.
const (
	floor scene.StyleID = iota
	walls
	unseenStructure
	unseenAlien
	heading
	firstStructure
	aim        = firstStructure + scene.StyleID(kinds)
	fire       = aim + 1
	blip       = fire + 1
	firstAlien = blip + 1
	ally       = firstAlien + scene.StyleID(classes)
	human      = ally + 1
	tag        = human + 1
	stage      = tag + 1
	health     = stage + 1
	credits    = health + 1
	weapon     = credits + 1
	ammo       = weapon + 1
	styleCount = ammo + 1
)

const (
	hexagon = "M1.1 0L.55 .95H-.55L-1.1 0L-.55 -.95H.55Z"
	plus    = "M1 .38H.38V1H-.38V.38H-1V-.38H-.38V-1H.38V-.38H1Z"
	fangs   = "M1.4 0L.3 .45L.5 1.1L-1 .6L-.6 0L-1 -.6L.5 -1.1L.3 -.45Z"
	soldier = "M1.9 0L.6 .8A1 1 0 1 1 .6 -.8Z"
)

func styles() []scene.Style {
	all := make([]scene.Style, styleCount)
	copy(all, []scene.Style{
		floor:           {Form: scene.Tiles, Tone: scene.Floor, Fill: 1},
		walls:           {Form: scene.Lines, Tone: scene.Ink, Stroke: 0.45},
		unseenStructure: {Form: scene.Glyph, Layer: "unseen", Name: "alien structure, unknown to the team", Tone: scene.Foe, Path: scene.Disc, Stroke: 0.4, Least: 3},
		unseenAlien:     {Form: scene.Glyph, Layer: "unseen", Name: "alien, unseen by this bot", Tone: scene.Foe, Path: fangs, Fill: 0.3, Least: 5},
		heading:         {Form: scene.Lines, Layer: "goal", Tone: scene.Own, Stroke: 0.8, Dashed: true},
		aim:             {Form: scene.Glyph, Layer: "aim", Name: "target", Tone: scene.Danger, Path: scene.Sight, Stroke: 1, Least: 9},
		fire:            {Form: scene.Lines, Layer: "aim", Tone: scene.Danger, Stroke: 0.9, Width: 1.5, Shared: true},
		blip:            {Form: scene.Glyph, Layer: "aliens", Name: "alien on the radar", Tone: scene.Foe, Path: scene.Disc, Stroke: 1, Least: 6, Dashed: true},
		ally:            {Form: scene.Glyph, Name: "ally", Tone: scene.Friend, Path: scene.Disc, Fill: 0.9, Least: 4},
		human:           {Form: scene.Glyph, Tone: scene.Own, Path: soldier, Fill: 1, Least: 5.5, Shared: true},
		tag:             {Form: scene.Tag, Layer: "names", Least: 7, Shared: true},
		stage:           {Form: scene.Figure, Name: "stage"},
		health:          {Form: scene.Figure, Name: "health"},
		credits:         {Form: scene.Figure, Name: "credits"},
		weapon:          {Form: scene.Figure, Name: "weapon", Words: weaponNames()},
		ammo:            {Form: scene.Figure, Name: "ammo"},
	})
	for kind := tremulous.Egg; kind <= tremulous.Repeater; kind++ {
		all[firstStructure+scene.StyleID(kind)] = structureStyle(kind)
	}
	for class := tremulous.Granger; class <= tremulous.Tyrant; class++ {
		all[firstAlien+scene.StyleID(class)] = scene.Style{
			Form: scene.Glyph, Layer: "aliens", Name: class.String(), Tone: scene.Foe, Path: fangs, Fill: 1, Least: 3 + class.Spec().Radius/7,
		}
	}
	return all
}

func structureStyle(kind tremulous.Kind) scene.Style {
	style := scene.Style{
		Form: scene.Glyph, Layer: "alien structures", Name: strings.ReplaceAll(kind.String(), "_", " "),
		Tone: scene.Foe, Path: scene.Diamond, Fill: 0.3, Stroke: 0.9, Least: 3,
	}
	if kind.Human() {
		style.Layer, style.Tone = "human structures", scene.Friend
	}
	switch kind {
	case tremulous.Reactor, tremulous.Overmind:
		style.Path, style.Fill, style.Least = hexagon, 0.6, 6
	case tremulous.Telenode, tremulous.Egg:
		style.Path = scene.Disc
	case tremulous.Medistation, tremulous.Booster:
		style.Path = plus
	case tremulous.Armoury, tremulous.Barricade, tremulous.DefenceComputer, tremulous.Repeater:
		style.Path = scene.Square
	default:
	}
	return style
}

func weaponNames() []string {
	names := make([]string, tremulous.CKit+1)
	for item := range names {
		names[item] = cmp.Or(tremulous.Item(item).String(), "none")
	}
	return names
}
