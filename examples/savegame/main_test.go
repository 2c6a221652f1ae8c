package main

import (
	"errors"
	"os"
	"os/exec"
	"regexp"
	"testing"

	"github.com/stretchr/testify/require"
)

const role = "SAVEGAME_ROLE"

// TestMain lets the test binary stand in for the program, and for an unbroken run.
func TestMain(m *testing.M) {
	switch os.Getenv(role) {
	case "program":
		main()
	case "unbroken":
		bakery := open()
		if errors.Join(play(bakery), play(bakery)) != nil {
			os.Exit(1)
		}
	default:
		m.Run()
	}
}

func TestTwoProcessesPlayAsOne(t *testing.T) {
	output := func(as string) string {
		process := exec.Command(os.Args[0])
		process.Env = append(os.Environ(), role+"="+as)
		printed, err := process.Output()
		require.NoError(t, err)
		return string(printed)
	}
	broken := output("program")
	require.Contains(t, broken, "--- saved at 5s\n--- resumed at 5s, with 0 nodes restarted\n 6s the master loads the oven\n")
	require.Equal(t, output("unbroken"), regexp.MustCompile("---.*\n").ReplaceAllString(broken, ""))
}
