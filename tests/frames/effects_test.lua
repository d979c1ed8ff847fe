-- Golden frames of every registered effect at its defaults.
local function start_scenario()
  test.start { input = "card.png", eval = "", time = 1.25 }
end

local function check_effect(name, effect, values)
  start_scenario()
  fx.add(effect, values)
  test.wait(0.05)
  test.frame(name)
end

-- card.png has 90 rows, at which a default length is often under one pixel, and some defaults are
-- the identity. These values override them.
local overrides = {
  blur = { sigma = 24 },
  box_blur = { radius = 30 },
  color_grade = { exposure = 0.3, contrast = 1.2, saturation = 1.3, hue = 20, temperature = 0.3 },
  depth_of_field = { sigma = 30 },
  lut = { file = "warm.cube" },
  pixelate = { size = 72 },
}

start_scenario()
for _, effect in ipairs(fx.effects()) do
  check_effect(effect, effect, overrides[effect])
end

check_effect("night_vision soft", "night_vision", { soft = 1, mono = 1, mask = "goggles" })
check_effect("night_vision scope", "night_vision", { mask = "scope" })
check_effect("film_grain textured", "film_grain", { texture = "card.png", tint = { 1, 0.5, 0 } })
check_effect("noise_distortion strong", "noise_distortion", { amount = 0.1, seed = 3 })
check_effect("invert half", "invert", { mix = 0.25 })

-- Trails are visible only behind motion.
start_scenario()
fx.add("wiggle", { amount = 0.05, speed = 10 })
fx.add("trails")
test.wait(0.25)
test.frame("trails moving")
