package schema_test

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gopkg.in/yaml.v3"

	"example.com/botd/internal/schema"
	"example.com/botd/personality"
	"example.com/botd/transitions"
)

func validator(t *testing.T, s *schema.Schema) func(text string) error {
	data, err := json.Marshal(s)
	require.NoError(t, err)
	document, err := jsonschema.UnmarshalJSON(bytes.NewReader(data))
	require.NoError(t, err)
	compiler := jsonschema.NewCompiler()
	require.NoError(t, compiler.AddResource("schema.json", document))
	compiled, err := compiler.Compile("schema.json")
	require.NoError(t, err)
	return func(text string) error {
		var value any
		require.NoError(t, yaml.Unmarshal([]byte(text), &value))
		return compiled.Validate(value)
	}
}

func read(t *testing.T, path string) string {
	data, err := os.ReadFile(filepath.Join("..", "..", path))
	require.NoError(t, err)
	return string(data)
}

func TestShippedFilesFitTheirSchemas(t *testing.T) {
	all, err := new(personality.Library).All()
	require.NoError(t, err)
	anyChart, anyTest := validator(t, schema.Chart()), validator(t, schema.Test(nil))
	for _, name := range transitions.Builtin() {
		p, err := personality.Load(name)
		require.NoError(t, err)
		assert.NoError(t, anyChart(read(t, "transitions/"+name+".yaml")))
		assert.NoError(t, validator(t, schema.Test(p.Machine))(read(t, "transitions/"+name+"_test.yaml")))
		assert.NoError(t, anyTest(read(t, "transitions/"+name+"_test.yaml")))
		validate := validator(t, schema.Personality(p.Machine.Chart(), nil))
		for _, character := range all {
			if character.Machine.Chart().Name == name {
				assert.NoError(t, validate(read(t, "characters/"+character.ID+".yaml")), character.ID)
			}
		}
	}
}

func TestSchemasCatchMistakes(t *testing.T) {
	p, err := personality.Load("tremulous")
	require.NoError(t, err)
	validate := validator(t, schema.Personality(p.Machine.Chart(), nil))
	require.NoError(t, validate("retreat.health: 35%\nrush: {only_when_fit: no}\nrushability: {tyrants: 1, luck: {per: 1, points: 1}}"))
	for _, text := range []string{"rush: {treshold: 1}", "retreat.health: 2", "rush.targets: [moon]", "rush.min_defenders: 1.5", "rushability: {luck: 1}"} {
		assert.Error(t, validate(text), text)
	}
	assert.Error(t, validator(t, schema.Chart())("chart: c\nstates: {a: {states: {b: {histroy: deep}}}}"))
	assert.Error(t, validator(t, schema.Test(p.Machine))("character: x\ncases: [{expect: cmap}]"))
}
