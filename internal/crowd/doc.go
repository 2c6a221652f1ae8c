// Package crowd implements agent.Crowd, without a type parameter: the scheduler, message delivery
// and parallel execution.
//
// Each agent occupies a numbered slot, and slots are partitioned into shards. A tick has message
// rounds and then one tick round. In a round each shard is run by one worker, which writes only to
// that shard and to teams that no other shard uses. Members of writable teams that span shards run
// afterwards, on one worker. Commands that affect other agents are buffered in the shard, and
// applied in slot order when the round ends.
//
// A [Snapshot] is the state of a crowd without its agents' blocks, as plain data.
package crowd
