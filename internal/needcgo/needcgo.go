// Package needcgo stops a build without cgo, with one message that says what to do. Each package that uses C imports
// it, so that the compiler never gets as far as their undefined names.
package needcgo
