local swings_per_nugget = 2

function score.eagerness()
  return stamina * stamina
end

action.dig_for_gold = {
  start = function() say("to work") end,
  tick = function()
    swing(0.15)
    state.swings = (state.swings or 0) + 1
    if state.swings < swings_per_nugget then return RUNNING end
    gold = gold + math.random(1, 3)
    return SUCCESS
  end,
  stop = function(why) say(why .. ", with " .. gold .. " gold") end,
}

-- This one has a bug on purpose.
function action.daydream()
  local sheep = 0
  while stamina > 0 do sheep = sheep + 1 end
end
