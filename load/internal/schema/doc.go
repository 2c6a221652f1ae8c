// Package schema describes a catalog to tools: as a JSON Schema for brain files, as a
// Markdown reference, and as an exported catalog, which it also reads.
package schema
