package mcp

import (
	"context"

	"github.com/drill-tui/drill-tui/model"
)

type (
	suggestion struct {
		Cmd        string  `json:"cmd"`
		File       string  `json:"file"`
		Reason     string  `json:"reason"`
		Confidence float64 `json:"confidence"`
	}
	suggestOut struct {
		Suggestions []suggestion `json:"suggestions"`
		Abstained   string       `json:"abstained,omitempty" jsonschema:"why there are none"`
		Drift       []string     `json:"drift"`
		Warnings    []string     `json:"warnings"`
	}
)

func (c *call) suggest(ctx context.Context, _ inTask) (suggestOut, error) {
	result, err := c.drill.Suggest(ctx)
	out := suggestOut{
		Suggestions: each(result.Suggestions, func(s model.Suggestion) suggestion { return suggestion{s.Cmd, s.File, s.Reason, s.Confidence} }),
		Abstained:   result.Abstained, Drift: []string{}, Warnings: texts(result.Warnings),
	}
	for _, drift := range result.Drift {
		out.Drift = append(out.Drift, drift.File+" "+drift.Message)
	}
	return out, err
}
