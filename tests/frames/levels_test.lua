-- Golden frames from a winning replay of each level. `make test` records the replays first
-- (tests/player). Each frame waits for a game state condition, so no timing is hard-coded.
local function start_replay(level)
  -- A low frame rate, because the goggles' passes have history, so every frame is rendered.
  test.start { replay = "../player/runs/" .. level .. "-win.ngr", size = "320x180", fps = 2 }
end

local function check_frame(name, condition, delay)
  while not condition() do
    assert(game.elapsed < 600 and game.outcome == "playing", "timeout waiting for " .. name)
    test.wait(0.1)
  end
  test.wait(delay or 0)
  test.frame(name)
end

local function check_win()
  test.finish_replay()
  assert(game.outcome == "won" and game.times_spotted == 0)
end

start_replay("dock")
check_frame("dock_stores", function() return game.torch end, 2)
check_frame("dock_yard", function() return game.goggles end, 6)
check_frame("dock_pumps", function() return game.thermal and game.steam > 0.9 end, 1)
check_frame("dock_sentry", function() return game.target == "drone" and game.scope > 0.5 end)
check_win()

start_replay("labs")
check_frame("labs_camera", function() return game.terminal end, 0.5)
check_frame("labs_jammer", function() return game.jammer > 0.7 end)
check_frame("labs_clean_room", function() return game.cores == 2 and game.goal_distance < 8 end)
check_win()

start_replay("reactor")
check_frame("reactor_turbines", function() return game.smoke > 0.9 end, 1)
check_frame("reactor_pools", function() return game.coolant > 0.9 end)
check_frame("reactor_escape", function() return game.exit_open end, 4)
check_win()
