package syntaxtree

import _ "github.com/drill-tui/drill-tui/internal/needcgo" // fails a build without cgo, clearly
