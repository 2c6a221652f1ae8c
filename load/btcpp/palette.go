package btcpp

import (
	"cmp"
	"encoding/xml"
	"fmt"
	"io"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/wits-go/wits/core/ext"
	"github.com/wits-go/wits/load"
	"github.com/wits-go/wits/load/expression"
	"github.com/wits-go/wits/load/internal/spelling"
)

type paletteModel struct {
	XMLName  xml.Name
	ID       string        `xml:"ID,attr"`
	Ports    []palettePort `xml:",any"`
	Metadata *paletteMetadata
}

type palettePort struct {
	XMLName xml.Name
	Name    string `xml:"name,attr"`
	Type    string `xml:"type,attr,omitempty"`
	Default string `xml:"default,attr,omitempty"`
	Help    string `xml:",chardata"`
}

type paletteMetadata struct {
	XMLName xml.Name       `xml:"MetadataFields"`
	Fields  []paletteField `xml:"Metadata"`
}

type paletteField struct {
	Description string `xml:"description,attr,omitempty"`
	Category    string `xml:"subcategory,attr,omitempty"`
}

// WritePalette writes the catalog's nodes as the models that Groot2 imports. A name
// such as "in range" becomes InRange, and a parameter "top speed" the port
// top_speed, which is how [Format] finds them again. It fails if two nodes would
// get one name.
func WritePalette[T any](w io.Writer, catalog *load.Catalog[T]) error {
	return writePalette(w, (*load.Catalog[ext.Value])(catalog))
}

func writePalette(w io.Writer, catalog *load.Catalog[ext.Value]) error {
	palette := struct {
		XMLName xml.Name `xml:"root"`
		Format  int      `xml:"BTCPP_format,attr"`
		Models  struct {
			All []paletteModel `xml:",any"`
		} `xml:"TreeNodesModel"`
	}{Format: 4}
	p := &project{spellings: spellings(catalog)}
	for _, e := range catalogNodes(catalog) {
		id, err := p.idOf(e.Name)
		if err != nil {
			return err
		}
		palette.Models.All = append(palette.Models.All, modelOf(id, e))
	}
	text, err := xml.MarshalIndent(palette, "", "  ")
	if err == nil {
		_, err = fmt.Fprintf(w, "%s%s\n", xml.Header, text)
	}
	return err
}

// idOf returns a spelling of a node's name that leads to that node.
func (p *project) idOf(name string) (string, error) {
	id := modelName(name)
	if other := p.spellings[spelling.Folded(id)]; other != name && id != name {
		return "", fmt.Errorf("the node %q cannot be told from %q in XML; rename one", name, cmp.Or(other, id))
	}
	if _, taken := builtins()[id]; taken && id != name || reserved[id] {
		id += "_"
	}
	return id, nil
}

// reserved has the elements that are not the names of nodes.
var reserved = map[string]bool{
	"Action": true, "Condition": true, "Control": true, "Decorator": true, "SubTree": true, "SubTreePlus": true, "Root": true,
}

func modelName(name string) string {
	words := spelling.Words(name)
	for i, word := range words {
		first, size := utf8.DecodeRuneInString(word)
		words[i] = string(unicode.ToUpper(first)) + word[size:]
	}
	return asName(strings.Join(words, ""))
}

// asName keeps a name from beginning with a digit, which XML forbids.
func asName(name string) string {
	if first, _ := utf8.DecodeRuneInString(name); unicode.IsDigit(first) {
		return "N" + name
	}
	return name
}

func portName(param string) string {
	name := asName(strings.Join(spelling.Words(param), "_"))
	if !isPort(name) {
		return name + "_"
	}
	return name
}

var cppTypes = map[expression.Type]string{
	expression.Boolean: "bool", expression.Integer: "int", expression.Number: "double", expression.Text: "std::string",
}

func modelOf(id string, e load.Entry) paletteModel {
	model := paletteModel{XMLName: xml.Name{Local: categories[e.Role]}, ID: id}
	for _, p := range spelling.Values(e) {
		port := palettePort{XMLName: xml.Name{Local: "input_port"}, Name: portName(p.Name), Type: cmp.Or(cppTypes[p.Type], p.Type.String()), Help: p.Help}
		if p.Form == load.Output {
			port.XMLName.Local = "output_port"
		}
		// A default that would not be read back is left out: an unfilled port has it anyway.
		if p.Default != nil {
			if _, err := p.Type.Parse(p.Default.String()); err == nil {
				port.Default = p.Default.String()
			}
		}
		model.Ports = append(model.Ports, port)
	}
	for _, field := range []paletteField{{Description: e.Sentence}, {Category: e.Category}} {
		if field != (paletteField{}) {
			model.Metadata = cmp.Or(model.Metadata, new(paletteMetadata))
			model.Metadata.Fields = append(model.Metadata.Fields, field)
		}
	}
	return model
}
