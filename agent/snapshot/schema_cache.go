package snapshot

import (
	"bytes"
	"fmt"
	"sync/atomic"

	"github.com/fxamacker/cbor/v2"

	"github.com/wits-go/wits/internal/migration"
	"github.com/wits-go/wits/internal/state"
)

// schemaCache holds the encoded schema of a brain, which is computed once.
type schemaCache struct {
	plan   *state.Plan
	kind   string
	schema cbor.RawMessage
	prefix envelopePrefix // of a snapshot of one agent or team
	// lastMapping caches the mapping from the most recently restored different schema.
	lastMapping atomic.Pointer[cachedMapping]
}

type cachedMapping struct {
	schema  cbor.RawMessage
	version int
	mapping *migration.Mapping
}

func getSchemaCache(plan *state.Plan) *schemaCache {
	c, ok := plan.SnapshotCache.Load().(*schemaCache)
	if !ok {
		c = &schemaCache{plan: plan, kind: agentKind, schema: must(encoder.Marshal(plan.Schema()))}
		if plan.IsTeam() {
			c.kind = teamKind
		}
		c.prefix = encodePrefix(catalog{Kind: c.kind, Brains: []catalogEntry{{Schema: c.schema}}})
		plan.SnapshotCache.Store(c)
	}
	return c
}

// getSource returns how to read records that have the given schema and format version into the brain.
func (c *schemaCache) getSource(schema cbor.RawMessage, schemaVersion int) (recordSource, error) {
	if schemaVersion == version && bytes.Equal(schema, c.schema) {
		return recordSource{plan: c.plan}, nil
	}
	last := c.lastMapping.Load()
	if last == nil || last.version != schemaVersion || !bytes.Equal(schema, last.schema) {
		decoded, err := decodeSchema(schema, schemaVersion)
		if err != nil {
			return recordSource{}, fmt.Errorf("%w: %w", ErrCorrupt, err)
		}
		mapping, err := migration.MapFromSchema(decoded, schemaVersion, c.plan)
		if err != nil {
			return recordSource{}, err
		}
		last = &cachedMapping{schema, schemaVersion, mapping}
		c.lastMapping.Store(last)
	}
	return recordSource{plan: c.plan, mapping: last.mapping}, nil
}

func decodeSchema(data cbor.RawMessage, schemaVersion int) (schema state.Schema, err error) {
	if schemaVersion > 1 {
		err = decoder.Unmarshal(data, &schema)
		return schema, err
	}
	var old state.SchemaV1
	err = decoder.Unmarshal(data, &old)
	return old.Convert(), err
}
