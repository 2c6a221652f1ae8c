package checks

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// files returns the text of each file in the repository that has the extension.
func files(t *testing.T, extension string) map[string]string {
	texts := map[string]string{}
	require.NoError(t, filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && (entry.Name() == ".git" || entry.Name() == "node_modules"):
			return fs.SkipDir
		case filepath.Ext(path) != extension:
			return nil
		}
		text, err := os.ReadFile(path)
		texts[path] = string(text)
		return err
	}))
	require.NotEmpty(t, texts)
	return texts
}

func squeeze(code string) string { return strings.Join(strings.Fields(code), " ") }

func TestGoInTheManualIsTakenFromCodeThatRuns(t *testing.T) {
	var code strings.Builder
	for path, text := range files(t, ".go") {
		if strings.HasSuffix(path, "_test.go") || strings.Contains(filepath.ToSlash(path), "/examples/") || strings.Contains(filepath.ToSlash(path), "/lab/brains/") {
			code.WriteString(squeeze(text))
		}
	}
	fenced := regexp.MustCompile("(?s)```go\r?\n(.*?)```")
	for path, page := range files(t, ".md") {
		for _, block := range fenced.FindAllStringSubmatch(page, -1) {
			if !strings.Contains(code.String(), squeeze(block[1])) {
				t.Errorf("%s has code that is in no test or example:\n%s", path, block[1])
			}
		}
	}
}

func TestLinksInTheManualLeadSomewhere(t *testing.T) {
	code, link := regexp.MustCompile("(?s)```.*?```|`[^`]*`"), regexp.MustCompile(`\]\(([^)#:]*)(#[^)]*)?\)`)
	pages := files(t, ".md")
	for path, page := range pages {
		for _, parts := range link.FindAllStringSubmatch(code.ReplaceAllString(page, ""), -1) {
			target := path
			if parts[1] != "" {
				target = filepath.Join(filepath.Dir(path), parts[1])
			}
			if text, isPage := pages[target]; isPage && parts[2] != "" {
				assert.Contains(t, anchors(text), parts[2], "a link in %s", path)
			}
			_, err := os.Stat(target)
			assert.NoError(t, err, "a link in %s", path)
		}
	}
}

// anchors returns the fragments that lead to a page's headings.
func anchors(page string) (all []string) {
	dropped := regexp.MustCompile(`[^\pL\pN _-]`)
	for _, heading := range regexp.MustCompile(`(?m)^#+ (.*)`).FindAllStringSubmatch(page, -1) {
		all = append(all, "#"+strings.ReplaceAll(dropped.ReplaceAllString(strings.ToLower(heading[1]), ""), " ", "-"))
	}
	return all
}
