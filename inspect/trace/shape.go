package trace

// Shape is a piece of a game's map. Units are the game's own, and Y grows downwards.
type Shape struct {
	Kind  ShapeKind
	Color Color
	// Points are two opposite corners of a Rect, the center of a Circle, or the
	// corners of a Line or a Polygon.
	Points []Point
	// Size is the radius of a Circle, or the width of a Line (0 for thin).
	Size float64
	// Label is written inside a Circle, and can be empty.
	Label string
	// Agent is the name of the agent that the shape stands for or belongs to, if
	// any. The inspector highlights the chosen agent's, and chooses it on a click.
	Agent string
}

// Point is a place on a map.
type Point struct{ X, Y float64 }

// ShapeKind says how a [Shape] is drawn.
type ShapeKind uint8

// The kinds of shape. All but Line are filled.
const (
	Rect ShapeKind = iota + 1
	Circle
	Line
	Polygon
)

// Color is a color that suits both the light and the dark theme.
type Color uint8

// The colors.
const (
	Gray Color = iota
	Blue
	Red
	Green
	Amber
	Purple
)

// shapes keeps the precision of a float32, which halves their size.
func (e *encoder) shapes(shapes []Shape) {
	coarse := func(x float64) { e.float(float64(float32(x))) }
	for _, s := range shapes {
		e.byte(byte(s.Kind))
		e.byte(byte(s.Color))
		coarse(s.Size)
		e.string(s.Label)
		e.string(s.Agent)
		e.int(len(s.Points))
		for _, p := range s.Points {
			coarse(p.X)
			coarse(p.Y)
		}
	}
}

func (d *decoder) shape() Shape {
	s := Shape{Kind: ShapeKind(d.byte()), Color: Color(d.byte()), Size: d.float(), Label: d.string(), Agent: d.string()}
	for range d.elements {
		s.Points = append(s.Points, Point{d.float(), d.float()})
	}
	return s
}
