package document

import (
	"strings"
	"testing"
)

func TestScrub(t *testing.T) {
	scrubber := Scrubber{Checkouts: []string{"/app", "/"}, Cache: "/app/.cache", Home: "/var/me"}
	tail := strings.Repeat("a1B2", 9)
	for text, want := range map[string]string{
		"cd /app && cc -I/app/inc /app/.cache/scratch/0f-1/tree/app/a.c":        "cd . && cc -Iinc a.c",
		"at file:///app/x.js and (/app/y.js:3)":                                 "at x.js and (y.js:3)",
		"src/app/x /apple /app.log":                                             "src/app/x /apple /app.log",
		`/var/me/go /home/zoë/x C:\Users\bob\y src/home/ui`:                     `~/go ~/x ~\y src/home/ui`,
		"API_TOKEN=abc DB_PASSWORD='a b' make":                                  "API_TOKEN=REDACTED DB_PASSWORD=REDACTED make",
		"`GH_TOKEN=abc` | TOKEN=$TOKEN MAX_TOKENS=5":                            "`GH_TOKEN=REDACTED` | TOKEN=$TOKEN MAX_TOKENS=5",
		"bad ghp_" + tail + ", sk-" + tail + ".":                                "bad REDACTED, REDACTED.",
		"psql postgres://me:hunter2@db/x --password hunter2":                    "psql postgres://me:REDACTED@db/x --password REDACTED",
		`-H "Authorization: Bearer abc.def" --api-key=k`:                        `-H "Authorization: Bearer REDACTED" --api-key=REDACTED`,
		`{"api_key": "` + tail + `"}`:                                           `{"api_key": "REDACTED"}`,
		"unexpected token: identifier, in task-runner-with-a-long-name":         "unexpected token: identifier, in task-runner-with-a-long-name",
		"-----BEGIN PRIVATE" + " KEY-----\nAAAA\n-----END PRIVATE KEY-----\nok": "REDACTED\nok",
	} {
		if got := scrubber.Scrub(text); got != want || scrubber.Scrub(got) != got {
			t.Errorf("%q:\n got %q, then %q\nwant %q", text, got, scrubber.Scrub(got), want)
		}
	}
}
