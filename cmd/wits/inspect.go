package main

import (
	"errors"
	"io"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/wits-go/wits/inspect"
	"github.com/wits-go/wits/inspect/trace"
)

// inspection holds the flags of wits inspect.
type inspection struct {
	address, root, level string
	html, record         outputFile
	seed                 uint64
}

func newInspectCommand() *cobra.Command {
	i := inspection{html: outputFile{flag: "html"}, record: outputFile{flag: "record"}}
	command := &cobra.Command{
		Use:   "inspect [TRACE | BLUE [RED]]",
		Short: "Watch agents think in a browser, live or from a trace",
		Long: `Inspect serves the inspector on this machine, and prints its URL.

With a trace it shows that recording. Otherwise it plays arena matches between
two brains, hybrid and goals by default. A brain is a built-in one or a file,
which is reloaded whenever it is saved.`,
		Example: `  wits inspect
  wits inspect mine.yaml fsm
  wits inspect --record match.trace
  wits inspect match.trace --html match.html`,
		Args: needs("a trace, or up to two brains", cobra.MaximumNArgs(2)),
		RunE: i.run,
	}
	flags := command.Flags()
	flags.StringVar(&i.address, "addr", "127.0.0.1:0", "listen on the loopback `ADDRESS`; port 0 takes a free one")
	flags.StringVar(&i.html.path, "html", "", "write the trace, or one match, to `FILE` as a page that needs no server, and exit")
	flags.StringVar(&i.record.path, "record", "", "write one match to `FILE` as a trace, and exit")
	flags.StringVar(&i.level, "map", "courtyard", "play on the map `NAME`")
	flags.Uint64Var(&i.seed, "seed", 1, "start the first match with the seed `S`")
	addRootFlag(command, &i.root)
	return command
}

func (i *inspection) run(command *cobra.Command, args []string) error {
	if err := checkOutputs(args, i.html, i.record); err != nil {
		return err
	}
	if i.html.path != "" || i.record.path != "" {
		if err := rejectFlags(command, "is for the server, which --html and --record do not start", "addr"); err != nil {
			return err
		}
	}
	recording, err := readTrace(args)
	if err != nil {
		return err
	}
	if recording != nil {
		if err := rejectFlags(command, "is for a match, but "+args[0]+" is a trace", "record", "map", "seed", "root"); err != nil {
			return err
		}
		return i.replay(command, args[0], recording)
	}
	show, err := i.newExhibition(args)
	if err != nil {
		return err
	}
	defer show.close()
	if i.html.path == "" && i.record.path == "" {
		in := inspect.New(inspect.Options{Title: show.title(), Control: true})
		return i.serve(command, in, func() error { return show.play(command, in) })
	}
	if recording, err = show.record(); err != nil {
		return err
	}
	return i.write(show.title(), recording)
}

// readTrace returns nil if the arguments are brains.
func readTrace(args []string) (*trace.Trace, error) {
	if len(args) != 1 || isBuiltIn(args[0]) {
		return nil, nil
	}
	recording, err := trace.ReadFile(args[0])
	if filepath.Ext(args[0]) != ".trace" && (errors.Is(err, trace.ErrNotTrace) || errors.Is(err, os.ErrNotExist)) {
		return nil, nil
	}
	return recording, err
}

func (i *inspection) replay(command *cobra.Command, path string, recording *trace.Trace) error {
	if recording.Cut {
		command.PrintErrf("%s was cut off; it holds %s\n", path, counted(recording.End-recording.First, "tick"))
	}
	if i.html.path == "" {
		return i.serve(command, inspect.Replay(filepath.Base(path), recording), func() error {
			<-command.Context().Done()
			return nil
		})
	}
	return i.write(filepath.Base(path), recording)
}

// serve prints the inspector's URL, and serves it until run returns.
func (i *inspection) serve(command *cobra.Command, in *inspect.Inspector, run func() error) error {
	url, err := in.Listen(i.address)
	if err != nil {
		return err
	}
	command.Println(url)
	command.PrintErrln("Open this URL in a browser. Ctrl-C stops.")
	return errors.Join(run(), in.Close())
}

func (i *inspection) write(title string, recording *trace.Trace) error {
	return errors.Join(
		i.record.write(func(w io.Writer) error { _, err := recording.WriteTo(w); return err }),
		i.html.write(func(w io.Writer) error { return inspect.WriteHTML(w, title, recording) }),
	)
}
