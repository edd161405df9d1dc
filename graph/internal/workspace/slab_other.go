//go:build !linux

package workspace

func preferHugePages([]byte) {}
