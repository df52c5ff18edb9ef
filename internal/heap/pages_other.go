//go:build !linux

package heap

func askForHugePages(int) {}
