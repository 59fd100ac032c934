package tankroyale

import (
	"encoding/json"
	"fmt"

	"example.com/botd/games/geom"
	"example.com/botd/games/robocode"
)

// The types of message from the server that a bot acts on.
const (
	serverHandshake = "ServerHandshake"
	gameStarted     = "GameStartedEventForBot"
	tickEvent       = "TickEventForBot"
	skippedTurn     = "SkippedTurnEvent"
	roundEnded      = "RoundEndedEventForBot"
	gameEnded       = "GameEndedEventForBot"
)

// message has the fields that a bot needs of every type of message, since a
// frame may give its type last. Angles are in degrees.
type message struct {
	Type string `json:"type"`

	SessionID       string `json:"sessionId"`
	Version         string `json:"version"`
	BehaviorVersion int    `json:"behaviorVersion"`

	MyID        int   `json:"myId"`
	TeammateIDs []int `json:"teammateIds"`
	GameSetup   struct {
		Width           float64 `json:"arenaWidth"`
		Height          float64 `json:"arenaHeight"`
		Rounds          int     `json:"numberOfRounds"`
		GunCooling      float64 `json:"gunCoolingRate"`
		InactivityTurns int     `json:"maxInactivityTurns"`
	} `json:"gameSetup"`

	Round int `json:"roundNumber"`
	Turn  int `json:"turnNumber"`
	Self  struct {
		body
		Gun     float64 `json:"gunDirection"`
		Radar   float64 `json:"radarDirection"`
		GunHeat float64 `json:"gunHeat"`
		Enemies int     `json:"enemyCount"`
	} `json:"botState"`
	Bullets []bullet `json:"bulletStates"`
	Events  []event  `json:"events"`

	Results struct {
		TotalScore int `json:"totalScore"`
	} `json:"results"`
}

// decode returns nil for a frame that a bot has no use for.
func decode(frame []byte) (*message, error) {
	m := new(message)
	err := json.Unmarshal(frame, m)
	switch m.Type {
	case serverHandshake, gameStarted, tickEvent, skippedTurn, roundEnded, gameEnded:
		if err != nil {
			return nil, fmt.Errorf("the server sent a malformed %s: %w", m.Type, err)
		}
		return m, nil
	}
	return nil, nil
}

// body is what the state of a bot and events about one have in common.
type body struct {
	X         float64 `json:"x"`
	Y         float64 `json:"y"`
	Direction float64 `json:"direction"`
	Speed     float64 `json:"speed"`
	Energy    float64 `json:"energy"`
}

func (b body) motion() robocode.Motion {
	return robocode.Motion{Pos: geom.Vec{X: b.X, Y: b.Y}, Heading: heading(b.Direction), Speed: b.Speed}
}

func heading(degrees float64) float64 { return geom.Wrap(geom.Radians(degrees)) }

type bullet struct {
	body
	ID    int     `json:"bulletId"`
	Owner int     `json:"ownerId"`
	Power float64 `json:"power"`
}

func (b bullet) convert() robocode.Bullet {
	m := b.motion()
	return robocode.Bullet{ID: b.ID, Owner: b.Owner, Pos: m.Pos, Heading: m.Heading, Power: b.Power}
}

const scanEvent = "ScannedBotEvent"

type event struct {
	Type string `json:"type"`
	body
	Scanned   int    `json:"scannedBotId"`
	Victim    int    `json:"victimId"`
	Rammed    bool   `json:"rammed"`
	Bullet    bullet `json:"bullet"`
	HitBullet bullet `json:"hitBullet"`
}

// intent is a BotIntent. Every number is sent each turn: a second intent in one
// turn replaces only the fields that it has.
type intent struct {
	Type      string  `json:"type"`
	Speed     float64 `json:"targetSpeed"`
	Turn      float64 `json:"turnRate"`
	GunTurn   float64 `json:"gunTurnRate"`
	RadarTurn float64 `json:"radarTurnRate"`
	Fire      float64 `json:"firepower"`

	GunFreeOfBody   bool `json:"adjustGunForBodyTurn"`
	RadarFreeOfBody bool `json:"adjustRadarForBodyTurn"`
	RadarFreeOfGun  bool `json:"adjustRadarForGunTurn"`
	Rescan          bool `json:"rescan"`
	FireAssist      bool `json:"fireAssist"` // on unless sent, and it would override the aim

	BodyColour   string `json:"bodyColor,omitempty"`
	TurretColour string `json:"turretColor,omitempty"`
	GunColour    string `json:"gunColor,omitempty"`
	RadarColour  string `json:"radarColor,omitempty"`
	BulletColour string `json:"bulletColor,omitempty"`
	ScanColour   string `json:"scanColor,omitempty"`
}

func newIntent(i *robocode.Intent) intent {
	c := i.Colours
	return intent{
		Type: "BotIntent", Speed: i.Speed, Fire: i.Fire,
		Turn: geom.Degrees(i.Turn), GunTurn: geom.Degrees(i.GunTurn), RadarTurn: geom.Degrees(i.RadarTurn),
		GunFreeOfBody: true, RadarFreeOfBody: true, RadarFreeOfGun: true, Rescan: true,
		BodyColour: hex(c.Body), TurretColour: hex(c.Gun), GunColour: hex(c.Gun),
		RadarColour: hex(c.Radar), BulletColour: hex(c.Bullet), ScanColour: hex(c.Scan),
	}
}

// hex leaves out the opacity, which would freeze the game for everyone.
func hex(c robocode.Colour) string {
	if c == 0 {
		return ""
	}
	return fmt.Sprintf("#%06X", uint32(c)&0xffffff)
}
