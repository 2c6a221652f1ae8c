package inspect

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"regexp"
	"strings"

	"github.com/wits-go/wits/inspect/internal/wire"
	"github.com/wits-go/wits/inspect/trace"
)

// maxExport is the most bytes of data that a page can hold and still open quickly.
const maxExport = 256 << 20

var errExportTooLarge = errors.New("the page would hold more than 256 MiB; hand out the trace instead")

// WriteHTML writes the inspector and a recording as one page, which opens from
// a file and fetches nothing. It fails if that would hold more than 256 MiB.
func WriteHTML(w io.Writer, title string, recording *trace.Trace) error {
	views, err := packViews(Replay(title, recording))
	if err != nil {
		return err
	}
	page, _ := web.ReadFile("web/index.html") // embedded files can always be read
	inlined := stylesheet.ReplaceAllStringFunc(string(page), func(link string) string {
		style, _ := web.ReadFile("web/" + stylesheet.FindStringSubmatch(link)[1])
		return "<style>" + string(style) + "</style>"
	})
	before, after, _ := strings.Cut(inlined, `<script type="module" src="main.js"></script>`)
	// Marshal escapes "<", so no name can end a script element.
	data, _ := json.Marshal(views)
	imports, _ := json.Marshal(map[string]any{"imports": modules()})
	_, err = fmt.Fprintf(w, `%s<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'unsafe-inline' data:; style-src 'unsafe-inline'; img-src data:">
<script type="application/json" id="views">%s</script>
<script type="importmap">%s</script>
<script type="module">import "wits/main.js";</script>%s`, before, data, imports, after)
	return err
}

var stylesheet = regexp.MustCompile(`<link rel="stylesheet" href="([\w.]+)">`)

// modules returns the page's modules as data URLs, which cannot import by a relative path.
func modules() map[string]string {
	urls := map[string]string{}
	names, _ := fs.Glob(web, "web/*.js")
	for _, name := range names {
		code, _ := web.ReadFile(name)
		code = bytes.ReplaceAll(code, []byte(`from "./`), []byte(`from "wits/`))
		urls["wits/"+path.Base(name)] = "data:text/javascript;charset=utf-8;base64," + base64.StdEncoding.EncodeToString(code)
	}
	return urls
}

// packer collects gzipped answers under the keys that web/source.js looks for.
type packer struct {
	views  map[string][]byte
	zipper *gzip.Writer
	size   int
	err    error
}

func packViews(in *Inspector) (map[string][]byte, error) {
	t, p := in.trace, packer{views: map[string][]byte{}, zipper: gzip.NewWriter(nil)}
	view := func(key, name, agent string, tick int) {
		if p.err == nil && p.views[key] == nil {
			var result any
			result, p.err = wire.View(t, name, wire.Query{Agent: agent, Tick: tick})
			p.add(key, result)
		}
	}
	all := listing{Names: []string{}, Total: len(t.Tracks)}
	for page := t.First - t.First%wire.PageSize; page < t.End; page += wire.PageSize {
		view(fmt.Sprint("world ", page), "world", "", page)
	}
	for _, k := range t.Tracks {
		all.Names = append(all.Names, k.Name)
		view("overview "+k.Name, "overview", k.Name, 0)
		for tick := k.First; tick < k.End && p.err == nil; tick++ {
			page := tick - tick%wire.PageSize
			view(fmt.Sprintf("frames %d %s", page, k.Name), "frames", k.Name, page)
			if f, ok := k.At(tick); ok {
				view(fmt.Sprint("brain ", f.Brain.Number), "brain", k.Name, tick)
				view(fmt.Sprint("diagram ", f.Brain.Number), "diagram", k.Name, tick)
			}
		}
	}
	p.add("agents", all)
	p.add("state", in.stateOf(&in.picture))
	return p.views, p.err
}

func (p *packer) add(key string, view any) {
	var packed bytes.Buffer
	p.zipper.Reset(&packed)
	p.err = errors.Join(p.err, json.NewEncoder(p.zipper).Encode(view), p.zipper.Close())
	if p.size += packed.Len(); p.size > maxExport {
		p.err = errExportTooLarge
	}
	p.views[key] = packed.Bytes()
}
