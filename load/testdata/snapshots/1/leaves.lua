goal.escort = {
  start = function() memory.runs = (memory.runs or 0) + 1 end,
  tick = function()
    state.route = state.route or {steps = {}, done = false}
    table.insert(state.route.steps, math.random(1, 9))
    gold = gold + state.route.steps[1]
    if #state.route.steps < 5 then
      walk()
      return RUNNING
    end
    return SUCCESS
  end,
  stop = function() say(100 * memory.runs + gold) end,
}

function condition.is_first_run() return memory.runs == 1 end
