package setup

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"

	"go.yaml.in/yaml/v3"

	"github.com/drill-tui/drill-tui/internal/lazyre"
)

const patchBlock = `# drill-tui: begin
- insert:
    - id: drill-tui-mcp
      name: '@deepseek-ai/dsh-mcp-client'
      config:
        serverName: %s
        transport: stdio
        command: %s
        args: [mcp]
        env:
          DSH_HOME: %s
    - id: drill-tui-hooks
      name: '@deepseek-ai/dsh-hooks-claude-code'
      config:
        configPath: %s
# drill-tui: end
`

var (
	ourBlock  = lazyre.New(`(?ms)^# drill-tui: begin\r?$.*?^# drill-tui: end\r?$\n?`)
	emptyList = lazyre.New(`(?m)^\[\s*\][ \t\r]*$\n?`)
)

// patchRows keeps a marked block in DSH's patch file. The rest is left byte for byte: it has comments and tags.
// DSH hides its own variables from an MCP server, so the block passes on DSH_HOME, where roles and packs are.
func patchRows(path, program, hooksPath, home string) target {
	block := fmt.Appendf(nil, patchBlock, serverName, encode(program), encode(home), encode(hooksPath))
	install := func(content []byte) ([]byte, error) {
		if ourBlock().Match(content) {
			return ourBlock().ReplaceAllLiteral(content, block), nil
		}
		rows, err := countRows(content)
		if err != nil {
			return nil, err
		}
		content = emptyList().ReplaceAll(content, nil)
		if len(content) > 0 && !bytes.HasSuffix(content, []byte("\n")) {
			content = append(content, '\n')
		}
		merged := slices.Concat(content, block)
		if after, err := countRows(merged); err != nil || after != rows+1 {
			return nil, errors.New("rows cannot be added to it: each of its own must start with an unindented dash")
		}
		return merged, nil
	}
	uninstall := func(content []byte) ([]byte, error) {
		if !ourBlock().Match(content) {
			return content, nil
		}
		content = ourBlock().ReplaceAll(content, nil)
		if len(bytes.TrimSpace(content)) == 0 {
			return nil, nil
		}
		rows, err := countRows(content)
		if rows == 0 { // DSH refuses a file of comments alone
			content = append(content, "[]\n"...)
		}
		return content, err
	}
	return target{MCP, path, install, uninstall}
}

func countRows(content []byte) (int, error) {
	var rows []yaml.Node
	decoder := yaml.NewDecoder(bytes.NewReader(content))
	if err := decoder.Decode(&rows); err != nil && !errors.Is(err, io.EOF) {
		return 0, fmt.Errorf("not a YAML list: %w", err)
	}
	if err := decoder.Decode(new(yaml.Node)); !errors.Is(err, io.EOF) {
		return 0, errors.New("not one YAML list")
	}
	return len(rows), nil
}
