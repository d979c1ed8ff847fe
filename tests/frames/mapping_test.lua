-- init.lua maps each game state to its passes, and does not modify the user's parameters.
local function start_scenario(options)
  options = options or {}
  options.level, options.size = "mapping_level.lua", "64x36"
  test.start(options)
end

local function is_active(name)
  local pass = fx.get(name)
  local ok, amount = pcall(function() return pass.scale.amount end)
  return pass.enabled and pass.scale.mix > 0 and (not ok or amount > 0)
end

local function walk_until(condition)
  test.down("W")
  while not condition() do
    assert(game.elapsed < 30, "timeout: the condition is still false after 30 s")
    test.wait(0.1)
  end
  test.up("W")
end

start_scenario()
assert(is_active("bloom") and is_active("film_grain"))
for _, name in ipairs({ "goggles.night_vision", "thermal.thermal", "wiggle", "radial_blur",
  "shockwave", "glitch", "jammer", "noise_distortion", "crt", "eyepiece", "depth_of_field" }) do
  assert(not is_active(name), name)
end

test.press("G")
test.press("X")
assert(not is_active("film_grain") and is_active("noise_distortion"))

fx.get("film_grain").amount = 0.05
test.press("N")
assert(is_active("goggles.night_vision") and not is_active("bloom") and game.exposure_scale > 1)
test.wait(7)
assert(fx.get("film_grain").scale.amount > 2 and fx.get("film_grain").amount == 0.05)
test.press("T")
assert(is_active("thermal.thermal") and not is_active("goggles.night_vision"))
assert(game.exposure_scale == 1)
test.press("T")

test.look(180)
test.press("E")
assert(is_active("crt"))
test.press("S")
test.look(180)
test.hold("MouseRight", 0.3)
assert(is_active("eyepiece") and is_active("depth_of_field") and not is_active("crt"))

test.down("Shift")
walk_until(function() return game.steam > 0.5 end)
assert(is_active("wiggle") and is_active("radial_blur") and fx.get("fog").scale.density > 0.5)
test.up("Shift")
walk_until(function() return game.hurt > 0 end)
assert(is_active("shockwave") and is_active("chromatic_aberration") and is_active("glitch"))
walk_until(function() return game.jammer > 0.5 end)
assert(is_active("jammer"))

-- Under the goggles preset, the goggles tool does not run its passes again.
start_scenario({ preset = "goggles" })
test.press("N")
assert(is_active("night_vision") and is_active("bloom") and not is_active("goggles.night_vision"))

-- With an image as input, every pass starts disabled, and G, X and N still toggle theirs.
test.start({ input = "card.png" })
for _, pass in ipairs(fx.passes()) do
  assert(not pass.enabled, pass.name)
end
local toggles = { G = "film_grain", X = "noise_distortion", N = "goggles.night_vision" }
for hotkey, name in pairs(toggles) do
  test.press(hotkey)
  assert(is_active(name), name)
  test.press(hotkey)
  assert(not is_active(name), name)
end
