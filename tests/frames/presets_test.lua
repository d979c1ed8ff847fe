-- Golden frames of every shipped preset, and of a crossfade between two.
local function start_scenario(preset)
  test.start { input = "card.png", eval = "", time = 1.25, preset = preset }
end

start_scenario()
local presets = fx.presets()
for _, preset in ipairs(presets) do
  start_scenario(preset)
  test.wait(0.25)
  test.frame(preset)
end

start_scenario("noir")
fx.use("thermal", 1)
test.wait(0.5)
test.frame("half way from noir to thermal")
