package agent_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/wits-go/wits/blackboard"
	"github.com/wits-go/wits/bt"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/internal/testutil/script"
)

func TestTheClockNeverGoesBackBetweenTurns(t *testing.T) {
	key := blackboard.NewKey[int]("key").Notify(tac)
	stamp := reactor(func(l *script.Log, c *core.Context, _ core.Event) { l.Add(c.Now().String()) })
	crowd := newLogCrowd(t)
	member := crowd.add(blackboard.With(bt.Parallel(stamp, logDelta), key))
	crowd.step(1)
	require.NoError(t, member.TickEvery(4))
	crowd.step(1)
	require.NoError(t, crowd.Send(member.ID(), tic))
	crowd.step(1)
	require.NoError(t, key.Set(member, 1))
	crowd.step(1)
	assert.Equal(t, "1s tic 2s tac 2s 3s", member.Value().Take())
}
