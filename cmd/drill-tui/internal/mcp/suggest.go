package mcp

import (
	"context"

	"github.com/drill-tui/drill-tui/model"
)

type suggestOut struct {
	Suggestions []model.Suggestion `json:"suggestions"`
	Abstained   string             `json:"abstained,omitempty" jsonschema:"why there are none"`
	Drift       []string           `json:"drift"`
	Warnings    []string           `json:"warnings"`
}

func (c *call) suggest(ctx context.Context, _ inTask) (suggestOut, error) {
	result, err := c.drill.Suggest(ctx)
	out := suggestOut{
		Suggestions: append([]model.Suggestion{}, result.Suggestions...),
		Abstained:   result.Abstained, Drift: []string{}, Warnings: texts(result.Warnings),
	}
	for _, drift := range result.Drift {
		out.Drift = append(out.Drift, drift.File+" "+drift.Message)
	}
	return out, err
}
