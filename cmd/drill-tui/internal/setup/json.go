package setup

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/drill-tui/drill-tui/internal/lazyre"
	"github.com/drill-tui/drill-tui/internal/shell"
)

// Server is how a host starts the MCP server.
type Server struct {
	Type    string   `json:"type"`
	Command string   `json:"command"`
	Args    []string `json:"args"`
}

// Servers is the "mcpServers" entry that most hosts read.
func Servers(program string) map[string]Server {
	return map[string]Server{serverName: {Type: "stdio", Command: program, Args: []string{"mcp"}}}
}

func serverEntry(path, program string) target {
	ours := Servers(program)[serverName]
	edit := func(install bool) func([]byte) ([]byte, error) {
		return editSection("mcpServers", func(servers *object) error {
			entry, err := parseObject(servers.get(serverName))
			if err != nil {
				return err
			}
			var command string
			_ = json.Unmarshal(entry.get("command"), &command) // without a command it is not ours
			switch foreign := len(entry) > 0 && command != program && !ourProgram().MatchString(command); {
			case foreign && install:
				return fmt.Errorf("another MCP server is already called %q", serverName)
			case foreign:
			case !install:
				servers.set(serverName, nil)
			case len(entry) == 0:
				servers.set(serverName, encode(ours))
			default: // the user's own additions, such as env, stay
				entry.set("command", encode(program))
				servers.set(serverName, entry.encode())
			}
			return nil
		})
	}
	return target{MCP, path, edit(true), edit(false)}
}

var (
	hookEvents = []string{"SessionStart", "UserPromptSubmit", "PostToolUse", "SubagentStart", "Stop"}
	ourProgram = lazyre.New(`(?:^|/)drill-tui$`)
	ourHook    = lazyre.New(`(?:^|/)drill-tui'? hook$`)
)

type hook struct {
	Type    string `json:"type"`
	Command string `json:"command"`
	Timeout int    `json:"timeout"` // seconds
}

func hookEntries(path, program string) target {
	ours := hook{Type: "command", Command: shell.Join(program, "hook"), Timeout: 20}
	edit := func(install bool) func([]byte) ([]byte, error) {
		return editSection("hooks", func(events *object) error {
			for _, event := range hookEvents {
				groups, err := editGroups(events.get(event), ours, install)
				if err != nil {
					return fmt.Errorf("%s: %w", event, err)
				}
				events.set(event, groups)
			}
			return nil
		})
	}
	return target{Hooks, path, edit(true), edit(false)}
}

// editGroups leaves exactly one hook of ours among an event's groups, or none.
func editGroups(content json.RawMessage, ours hook, install bool) (json.RawMessage, error) {
	groups, err := parseList(content)
	if err != nil {
		return nil, err
	}
	var kept []json.RawMessage
	for _, raw := range groups {
		group, err := parseObject(raw)
		if err != nil {
			return nil, err
		}
		hooks, err := parseList(group.get("hooks"))
		if err != nil {
			return nil, err
		}
		others := slices.DeleteFunc(slices.Clone(hooks), func(raw json.RawMessage) bool {
			var h struct{ Command string }
			_ = json.Unmarshal(raw, &h) // without a command it is not ours
			if h.Command == ours.Command && install {
				install = false
				return false
			}
			return h.Command == ours.Command || ourHook().MatchString(h.Command)
		})
		if len(others) == len(hooks) {
			kept = append(kept, raw)
		} else if len(others) > 0 {
			group.set("hooks", encode(others))
			kept = append(kept, group.encode())
		}
	}
	if install {
		kept = append(kept, encode(map[string][]hook{"hooks": {ours}}))
	}
	if len(kept) == 0 && (len(groups) > 0 || content == nil) {
		return nil, nil
	}
	return encode(append([]json.RawMessage{}, kept...)), nil
}

// editSection edits the object under one key of a JSON file. A file that needs no change keeps its bytes.
func editSection(key string, edit func(*object) error) func([]byte) ([]byte, error) {
	return func(content []byte) ([]byte, error) {
		file, err := parseObject(bytes.TrimPrefix(content, []byte("\ufeff")))
		if err != nil {
			return nil, err
		}
		section, err := parseObject(file.get(key))
		before := section.encode()
		if err == nil {
			err = edit(&section)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", key, err)
		}
		if bytes.Equal(before, section.encode()) {
			return content, nil
		}
		file.set(key, section.encode())
		if len(file) == 0 {
			return nil, nil
		}
		var out bytes.Buffer
		err = json.Indent(&out, file.encode(), "", "  ")
		return append(out.Bytes(), '\n'), err
	}
}

// An object keeps its members' order and their values' text, which a map would not.
type (
	object []member
	member struct {
		key   string
		value json.RawMessage
	}
)

func parseObject(content []byte) (object, error) {
	if len(bytes.TrimSpace(content)) == 0 {
		return nil, nil
	}
	if err := json.Unmarshal(content, new(json.RawMessage)); err != nil {
		return nil, fmt.Errorf("not valid JSON: %w", err)
	}
	decoder := json.NewDecoder(bytes.NewReader(content))
	if open, _ := decoder.Token(); open != json.Delim('{') {
		return nil, errors.New("not a JSON object")
	}
	var o object
	for decoder.More() {
		key, _ := decoder.Token() // the content is valid, so this is a key
		m := member{key: fmt.Sprint(key)}
		if err := decoder.Decode(&m.value); err != nil {
			return nil, err
		}
		o = append(o, m)
	}
	return o, nil
}

func parseList(content json.RawMessage) (list []json.RawMessage, err error) {
	if content != nil && json.Unmarshal(content, &list) != nil {
		return nil, errors.New("not a JSON list")
	}
	return list, nil
}

func (o object) get(key string) json.RawMessage {
	for _, m := range o {
		if m.key == key {
			return m.value
		}
	}
	return nil
}

// set removes the member when value is nil.
func (o *object) set(key string, value json.RawMessage) {
	switch i := slices.IndexFunc(*o, func(m member) bool { return m.key == key }); {
	case i >= 0 && value == nil:
		*o = slices.Delete(*o, i, i+1)
	case i >= 0:
		(*o)[i].value = value
	case value != nil:
		*o = append(*o, member{key, value})
	}
}

// encode is nil for an empty object.
func (o object) encode() json.RawMessage {
	if len(o) == 0 {
		return nil
	}
	members := make([][]byte, len(o))
	for i, m := range o {
		members[i] = slices.Concat(encode(m.key), []byte(":"), encode(m.value))
	}
	return slices.Concat([]byte("{"), bytes.Join(members, []byte(",")), []byte("}"))
}

// encode is compact and leaves "&&" as it is. It is given only values that can be encoded.
func encode[T any](value T) json.RawMessage {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value)
	return bytes.TrimSpace(out.Bytes())
}
