package themes

// palette holds colours as a theme file writes them: "#rrggbb", an index from 0 to 255, or "" for the terminal's own.
type palette struct {
	background, foreground, muted, border, selection            string
	accent, good, bad, warn, added, removed                     string
	keyword, stringLiteral, number, comment, function, typeName string
}

// fields names the colours for theme files.
func (p *palette) fields() map[string]*string {
	return map[string]*string{
		"background": &p.background, "foreground": &p.foreground, "muted": &p.muted, "border": &p.border, "selection": &p.selection,
		"accent": &p.accent, "good": &p.good, "bad": &p.bad, "warn": &p.warn, "added": &p.added, "removed": &p.removed,
		"keyword": &p.keyword, "string": &p.stringLiteral, "number": &p.number, "comment": &p.comment, "function": &p.function, "type": &p.typeName,
	}
}

// builtIn has one row for each theme. The first is the default.
var builtIn = []struct {
	name string
	palette
}{
	{"terminal", palette{
		accent: "6", good: "2", bad: "1", warn: "3",
		keyword: "5", stringLiteral: "2", number: "3", function: "4", typeName: "6",
	}},
	{"dark", palette{
		background: "#16181d", foreground: "#d5d9e2", muted: "#8a91a3", border: "#444b5c", selection: "#2b3245",
		accent: "#7cb7ff", good: "#7fd88f", bad: "#ff7b86", warn: "#f2c46d", added: "#1b2f23", removed: "#3a2026",
		keyword: "#c99bf5", stringLiteral: "#a5d68a", number: "#f5a97f", comment: "#7d8596", function: "#7cb7ff", typeName: "#6fd6d0",
	}},
	{"light", palette{
		background: "#fbfbf9", foreground: "#24282f", muted: "#656c78", border: "#b9bec7", selection: "#dde7f7",
		accent: "#0b5cc4", good: "#17752f", bad: "#c1252f", warn: "#8f5c00", added: "#e2f5e5", removed: "#fde6e6",
		keyword: "#8332b8", stringLiteral: "#17752f", number: "#a84a00", comment: "#6d7480", function: "#0b5cc4", typeName: "#086e78",
	}},
	{"high-contrast", palette{
		background: "#000000", foreground: "#ffffff", muted: "#d0d0d0", border: "#ffffff",
		accent: "#00ffff", good: "#00ff5f", bad: "#ff8787", warn: "#ffff00",
		keyword: "#ff87ff", stringLiteral: "#87ff87", number: "#ffff00", comment: "#d0d0d0", function: "#87d7ff", typeName: "#00ffff",
	}},
	{"catppuccin", palette{
		background: "#1e1e2e", foreground: "#cdd6f4", muted: "#9399b2", border: "#585b70", selection: "#313244",
		accent: "#89b4fa", good: "#a6e3a1", bad: "#f38ba8", warn: "#f9e2af", added: "#28343a", removed: "#3b2a3c",
		keyword: "#cba6f7", stringLiteral: "#a6e3a1", number: "#fab387", comment: "#7f849c", function: "#89b4fa", typeName: "#f9e2af",
	}},
	{"dracula", palette{
		background: "#282a36", foreground: "#f8f8f2", muted: "#929cc4", border: "#6272a4", selection: "#44475a",
		accent: "#bd93f9", good: "#50fa7b", bad: "#ff5555", warn: "#ffb86c", added: "#2b403d", removed: "#452f3a",
		keyword: "#ff79c6", stringLiteral: "#f1fa8c", number: "#bd93f9", comment: "#7b89b8", function: "#50fa7b", typeName: "#8be9fd",
	}},
	{"gruvbox", palette{
		background: "#282828", foreground: "#ebdbb2", muted: "#a89984", border: "#665c54", selection: "#3c3836",
		accent: "#83a598", good: "#b8bb26", bad: "#fb4934", warn: "#fabd2f", added: "#34381b", removed: "#402120",
		keyword: "#fb4934", stringLiteral: "#b8bb26", number: "#d3869b", comment: "#928374", function: "#8ec07c", typeName: "#fabd2f",
	}},
	{"nord", palette{
		background: "#2e3440", foreground: "#d8dee9", muted: "#94a0b8", border: "#4c566a", selection: "#434c5e",
		accent: "#88c0d0", good: "#a3be8c", bad: "#d5808a", warn: "#ebcb8b", added: "#394548", removed: "#453b47",
		keyword: "#81a1c1", stringLiteral: "#a3be8c", number: "#b48ead", comment: "#8490a8", function: "#88c0d0", typeName: "#8fbcbb",
	}},
	{"solarized-light", palette{
		background: "#fdf6e3", foreground: "#586e75", muted: "#788b8e", border: "#93a1a1", selection: "#eee8d5",
		accent: "#268bd2", good: "#738500", bad: "#dc322f", warn: "#a37b00", added: "#eef0cd", removed: "#fbe3d3",
		keyword: "#738500", stringLiteral: "#2aa198", number: "#d33682", comment: "#839496", function: "#268bd2", typeName: "#a37b00",
	}},
}
