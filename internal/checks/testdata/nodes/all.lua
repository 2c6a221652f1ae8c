function action.lua_action() return SUCCESS end
function goal.lua_goal() return SUCCESS end
function condition.lua_condition() return true end
function score.lua_score() return 1 end
