package model

import "github.com/drill-tui/drill-tui/model/internal/review"

// BundledRole is the file of the default reviewer's role, for installing into an agent's host.
func BundledRole() string { return review.BundledRole }
