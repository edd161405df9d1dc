//go:build !cgo

package needcgo

var _ = drill_tui_needs_cgo__install_a_C_compiler_such_as_gcc_or_clang_and_set_CGO_ENABLED_to_1
