package craft

import (
	"fmt"
	"slices"
)

// Role is a side of a review.
type Role string

// The sides of a review.
const (
	Author   Role = "author"
	Reviewer Role = "reviewer"
	Both     Role = "both"
)

// ParseRole checks a role's name.
func ParseRole(name string) (Role, error) {
	if role := Role(name); role == Author || role == Reviewer || role == Both {
		return role, nil
	}
	return "", fmt.Errorf("unknown role %q; use author, reviewer or both", name)
}

// Checklist is the habits of a good review, for one side or both.
type Checklist struct {
	Role     Role     `json:"role"`
	Count    int      `json:"count"`
	Items    []string `json:"items"`
	Sections Sections `json:"sections"`
}

// Sections is the whole checklist, whatever the role.
type Sections struct {
	Author   []string `json:"author"`
	Reviewer []string `json:"reviewer"`
	Flow     []string `json:"flow"`
}

// ChecklistFor returns the checklist of a role.
func ChecklistFor(role Role) Checklist {
	sections := Sections{
		Flow: []string{
			"Keep changes small: a hundred lines get read, a thousand get skimmed.",
			"Merge what leaves the code better than it was; it need not be perfect.",
			"Nobody waits more than a working day for an answer.",
			"When the requests have been met, approve; do not think up new ones.",
			"Tidy up in this change, since later seldom comes.",
			"Offer suggestions, and mark which of them are required.",
			"After three or four replies without progress, talk instead.",
		},
		Author: []string{
			"Send one change, together with its tests.",
			"Open a draft early, and describe it as if it were final.",
			"Read your own diff before anyone else has to.",
			"Get CI passing before you ask.",
			"Pick two or three reviewers who know the area.",
			"Answer every comment, and push one commit for each round.",
			"Once it is approved, you choose when to merge.",
		},
		Reviewer: []string{
			"Start with the description: is this change wanted?",
			"If the design is wrong, say so before going into detail.",
			"Read every line, the code around it and the tests.",
			"Label each comment, and give an alternative with each objection.",
			"Write about the code rather than its author, and note what is good.",
			"Reply within a working day, if only to say when you will review.",
			"End with an approval, or hand over to someone who can decide.",
		},
	}
	items := slices.Concat(sections.Flow, sections.Author, sections.Reviewer)
	switch role {
	case Author:
		items = sections.Author
	case Reviewer:
		items = sections.Reviewer
	}
	return Checklist{Role: role, Count: len(items), Items: items, Sections: sections}
}
