package ecosystem

import (
	"slices"
	"testing"
	"testing/fstest"
)

func TestAskForResults(t *testing.T) {
	temp := []string{"/t"}
	for line, want := range map[string]ResultsRequest{
		"go test ./...":                 {LogCounts: true},
		"timeout 5m php bin/phpunit a":  {Line: "timeout 5m php bin/phpunit --log-junit /t/1.xml a", Results: temp, IsRequired: true},
		"phpunit --log-junit=mine.xml":  {LogCounts: true},
		"docker run app phpunit":        {LogCounts: true},
		"cmake --build b && ctest -R x": {Line: "cmake --build b && ctest --output-junit /t/2.xml -R x", Results: temp, IsRequired: true},
		"bundle exec rspec":             {Results: temp, IsRequired: true},
		"rake":                          {Results: temp, LogCounts: true},
		"rspec; pytest":                 {Results: temp, IsRequired: true, LogCounts: true},
	} {
		if want.Line == "" {
			want.Line = line
		}
		got := AskForResults(line, nil, fstest.MapFS{}, "/t")
		if got.Line != want.Line || !slices.Equal(got.Results, want.Results) || got.IsRequired != want.IsRequired || got.LogCounts != want.LogCounts {
			t.Errorf("%s:\ngot  %q %q, required %v, log %v\nwant %+v", line, got.Line, got.Results, got.IsRequired, got.LogCounts, want)
		}
	}
}
