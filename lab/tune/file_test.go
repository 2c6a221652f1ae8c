package tune_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/wits-go/wits/lab/tune"
	"github.com/wits-go/wits/load"
)

const archerFile = `wits: 1
constants:
  k: 0.25
  aim: {value: 0.1, min: 0, max: 1, about: "How true it flies: 0, or #1"}
  wait: {value: 1s, min: 100ms}
  nerve: {between: [0, 1]}
behaviors:
  archer: {shoot: aim * nerve}
`

func archerLoader() load.Loader[*Archer] {
	catalog := load.NewCatalog[*Archer]()
	load.ActionWith(catalog, "shoot", load.NewParam[float64]("odds"), (*Archer).Shoot)
	return load.Loader[*Archer]{Catalog: catalog}
}

// open makes a study of the file a.yaml, or a.json if it looks like that.
func open(text string, params ...string) (tune.Study[*Archer], fstest.MapFS, error) {
	name := "a.yaml"
	if strings.HasPrefix(text, "{") {
		name = "a.json"
	}
	files := fstest.MapFS{name: {Data: []byte(text)}}
	study, err := tune.File(archerLoader(), files, name, params...)
	study.Against, study.Worlds, study.Workers = hill().Against, hill().Worlds, 1
	return study, files, err
}

// swept returns the values that a sweep of one parameter tries, besides the file's own.
func swept(t *testing.T, study tune.Study[*Archer]) (values []float64) {
	t.Helper()
	study.Matches, study.Confirm = 1, 1
	result := run(t, study)
	show(t, result)
	for _, trial := range result.Trials[1:] {
		values = append(values, trial.Values[0])
	}
	return values
}

func TestTheValuesOfAParameter(t *testing.T) {
	for param, want := range map[string][]float64{
		"k=0:1":                {0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1},
		"k = -5e3 : 5e3":       {-5000, -4000, -3000, -2000, -1000, 0, 1000, 2000, 3000, 4000, 5000},
		"aim":                  {0, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1},
		"k=0.01:1000:log":      {0.01, 0.032, 0.1, 0.32, 1, 3.2, 10, 32, 100, 320, 1000},
		"k=1:4:whole":          {1, 2, 3, 4},
		"k=1:32:whole:log":     {1, 2, 3, 4, 6, 8, 11, 16, 23, 32},
		"k=0:0.3:0.1":          {0, 0.1, 0.2, 0.3},
		"k=1:6:2":              {1, 3, 5},
		"k=3,1,2":              {1, 2, 3},
		"k=7":                  {7},
		"wait=100ms:2.1s":      {0.1, 0.3, 0.5, 0.7, 0.9, 1.1, 1.3, 1.5, 1.7, 1.9, 2.1},
		"wait=1.5s:2s:250ms":   {1.5, 1.75, 2},
		"wait=500ms,1m30s":     {0.5, 90},
		"nerve=0.25,0.5,0.125": {0.125, 0.25, 0.5}, // Its mean is not how the file plays.
	} {
		study, _, err := open(archerFile, param)
		require.NoError(t, err, param)
		assert.Equal(t, want, swept(t, study), param)
	}
}

var mistakes = map[string]string{
	"wiat=1s:2s":       `unknown constant "wiat"; did you mean "wait"? (the constants are k, aim, wait, nerve)`,
	"k":                "add =LOW:HIGH, or give the constant a min and a max in the file",
	"k=":               "a range or a list must follow the =, as in 0.05:1 or 1,2,4",
	"k=1:":             "a value is missing",
	"k=1:0.5":          "the range is reversed; write 0.5:1",
	"k=1:1":            "the range begins and ends at 1",
	"k=NaN:1":          `"NaN" is not a finite number`,
	"k=0:1e999":        `"1e999" is not a finite number`,
	"k=0..1":           `"0..1" is not a finite number`,
	"k=0:1e300":        "1e+300 is not a number from -1e+15 to 1e+15",
	"k=1s:2s":          `the constant is a number, and "1s" is a duration`,
	"wait=1:2":         `the constant is a duration, such as 500ms or 2s, and "1" is not`,
	"wait=0:2s":        "0s is below the min of 100ms at a.yaml:5:3",
	"aim=0.5,2":        "2 is above the max of 1 at a.yaml:4:3",
	"k=1,2,1":          "1 is listed twice",
	"k=0:1:log":        "a log scale must begin above 0, not at 0",
	"k=0.5:3:whole":    "a range of whole numbers must have whole ends",
	"wait=1s:3s:whole": "durations cannot be whole; give a step, as in 1s:5s:1s",
	"k=0:1:int":        `after a range comes either a step, or log, whole or both, not "int"`,
	"k=0:1:0":          "the step must be above 0 and no longer than the range, not 0",
	"k=0:1:5":          "the step must be above 0 and no longer than the range, not 5",
	"k=0:1:1e-12":      "a step of 1e-12 makes more than 2000 values",
}

func TestMistakesInAParameter(t *testing.T) {
	for param, want := range mistakes {
		_, _, err := open(archerFile, param)
		assert.EqualError(t, err, `parameter "`+param+`": `+want)
	}
}

func TestThePrintedLinesMakeTheFilePlayAsTheBestSetting(t *testing.T) {
	for name, form := range map[string]struct{ before, old, between, after string }{
		"YAML": {
			"wits: 1\nconstants:\n  ", `"null": {value: 0.1, min: 0, max: 1, about: "a: b, #c"}` + "\n  wait: 1s\n  nerve: {between: [0, 1]}",
			"\n  ", "\nbehaviors: {archer: {shoot: 'nerve * (wait / 3s)'}}",
		},
		"YAML list": {
			"wits: 1\nconstants:\n  ", `- "null": {value: 0.1, min: 0, max: 1, about: "a: b, #c"}` + "\n  - wait: 1s\n  - nerve: {between: [0, 1]}",
			"\n  ", "\nbehaviors: {archer: {shoot: 'nerve * (wait / 3s)'}}",
		},
		"JSON list": {
			`{"wits": 1, "constants": [`, `{"null": {"value": 0.1, "min": 0, "max": 1, "about": "a: b, #c"}}, {"wait": "1s"}, {"nerve": {"between": [0, 1]}}`,
			", ", `], "behaviors": {"archer": {"shoot": "nerve * (wait / 3s)"}}}`,
		},
		"JSON": {
			`{"wits": 1, "constants": {`, `"null": {"value": 0.1, "min": 0, "max": 1, "about": "a: b, #c"}, "wait": "1s", "nerve": {"between": [0, 1]}`,
			", ", `}, "behaviors": {"archer": {"shoot": "nerve * (wait / 3s)"}}}`,
		},
	} {
		t.Run(name, func(t *testing.T) {
			params := []string{"null=0.3,0.4", "wait=100ms:3s", "nerve=0:1"}
			study, files, err := open(form.before+form.old+form.after, params...)
			require.NoError(t, err)
			clear(files) // The study has its own copy.
			study.Settings, study.Matches, study.Confirm = 12, 40, 200
			result := run(t, study)
			require.Equal(t, tune.Better, result.Verdict())

			var out struct{ Lines []string }
			encoded, err := json.Marshal(result)
			require.NoError(t, err)
			require.NoError(t, json.Unmarshal(encoded, &out))
			require.Len(t, out.Lines, 3)
			assert.Contains(t, show(t, result), "  "+out.Lines[1]+"\n")

			edited, _, err := open(form.before+strings.Join(out.Lines, form.between)+form.after, params...)
			require.NoError(t, err)
			c := edited.Params[0].Constant
			assert.Equal(t, []any{"a: b, #c", 0.0, 1.0}, []any{c.About, c.Min, c.Max})
			edited.Settings, edited.Matches, edited.Confirm = 1, 1, 200
			own := run(t, edited).Confirmation.Own
			assert.Equal(t, result.Confirmation.Best.Values, own.Values)
			assert.Equal(t, result.Confirmation.Best.Record, own.Record)
		})
	}
}

// FuzzParam checks that what is accepted gives only values that it allows.
func FuzzParam(f *testing.F) {
	for param := range mistakes {
		f.Add(param)
	}
	for _, param := range []string{"aim", "k=-1:1:0.3", "k=1e-320:1e15:log", "k=1:9:log:whole", "wait=1s:1.000000002s", "k=1,2"} {
		f.Add(param)
	}
	loader, files := archerLoader(), fstest.MapFS{"a.yaml": {Data: []byte(archerFile)}}
	f.Fuzz(func(t *testing.T, text string) {
		study, err := tune.File(loader, files, "a.yaml", text)
		if err != nil {
			require.ErrorContains(t, err, "parameter ")
			return
		}
		p, plain := study.Params[0], hill(0.5)
		plain.Params, plain.Search = study.Params, len(text)%2 == 0 || len(p.Values) > 20
		for _, value := range swept(t, plain) {
			require.True(t, slices.Contains(p.Values, value) || p.Values == nil && p.Low <= value && value <= p.High, value)
			require.True(t, !p.Whole || value == float64(int64(value)), value)
		}
	})
}
