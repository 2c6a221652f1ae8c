// Package load reads brain files: YAML or JSON that says all that the Go builders
// can, so that designers change a brain without a rebuild.
//
// The host application registers its actions, conditions, goals, senses and events in a
// [Catalog], and loads a [File] from any fs.FS with [Catalog.Load] or a [Loader].
// One load reports all errors, as [Errors].
//
//	catalog := load.NewCatalog[*Guard]()
//	catalog.Action("walk", walk)
//	catalog.Action("attack", attack)
//	load.Sense(catalog, "health", (*Guard).Health)
//	file, err := catalog.Load(os.DirFS("brains"), "guard.yaml")
//	brain, err := file.Brain()
//
// with this in guard.yaml:
//
//	wits: 1
//	behaviors:
//	  guard:
//	    reactive selector:
//	      - {while: health > 0.3, do: attack}
//	      - walk
//
// [Catalog.WriteReference] lists all that a file can say. The command wits checks,
// draws and plays files with --catalog and what [Catalog.Export] wrote.
//
// The files of other tools are read by the subpackages, each of which is a [Format].
// Only those who write another need [Unit], [Use], [Value] and [Shared].
package load
