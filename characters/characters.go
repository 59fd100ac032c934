// Package characters holds the personalities that ship with botd.
package characters

import "embed"

// Files holds each character as GAME/NAME.yaml.
//
//go:embed */*.yaml
var Files embed.FS
