package mcp

import (
	"context"
	"fmt"
	"strings"
)

type (
	readIn struct {
		Path   string `json:"path" jsonschema:"from the repository's top"`
		Offset int    `json:"offset,omitempty" jsonschema:"the first line, from 1"`
		Limit  int    `json:"limit,omitempty" jsonschema:"how many lines; 400 by default"`
	}
	readOut struct {
		Path       string `json:"path"`
		Text       string `json:"text" jsonschema:"each line after its number"`
		TotalLines int    `json:"totalLines"`
		Truncated  bool   `json:"truncated" jsonschema:"more lines follow"`
	}
)

func (c *call) readFile(ctx context.Context, in readIn) (readOut, error) {
	excerpt, err := c.drill.ReadFile(ctx, in.Path, in.Offset, in.Limit)
	var text strings.Builder
	for i, line := range excerpt.Lines {
		fmt.Fprintf(&text, "%d\t%s\n", excerpt.First+i, line)
	}
	return readOut{excerpt.File, text.String(), excerpt.Total, excerpt.First+len(excerpt.Lines) <= excerpt.Total}, err
}

type (
	globIn struct {
		Pattern string `json:"pattern" jsonschema:"such as src/**/*.go; without a slash it matches names at any depth"`
	}
	globOut struct {
		Files     []string `json:"files"`
		Truncated bool     `json:"truncated"`
	}
)

func (c *call) glob(ctx context.Context, in globIn) (globOut, error) {
	files, truncated, err := c.drill.Glob(ctx, in.Pattern)
	return globOut{texts(files), truncated}, err
}
