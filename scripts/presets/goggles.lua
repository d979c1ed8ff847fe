-- Night vision presets, in two phosphor colors. Most of the gain comes from `exposure`, which
-- scales the scene's light before it is quantized to 8 bits.

---@param tint number[] the phosphor's color
---@param help string
local function make_preset(tint, help)
  return {
    help = help,
    exposure = 3.5,
    -- A halo of constant radius around each lamp.
    { "bloom", name = "bloom", intensity = 2.2, threshold = 0.7, radius = 26, core = 0 },
    { "trails", half_life = 0.025 },
    -- The gain falls quickly under a light and recovers slowly; noise rises with the gain.
    { "auto_gain", target = 0.28, min_gain = 1, max_gain = 4, fall = 0.12, noise = 0.3 },
    { "lens_distortion", amount = 0.14, fit = true, rim_blur = 3 },
    {
      "night_vision",
      amplify = 1.7, soft = 1, mono = 1, burn = 0.9, tint = tint,
      jitter = 0, noise = 0, mask = "goggles", softness = 0.1,
    },
    { "film_grain", name = "film_grain", amount = 0.05 },
  }
end

fx.preset("goggles", make_preset({ 0.3, 1, 0.38 }, "The game's night vision"))
fx.preset("white phosphor", make_preset({ 152 / 255, 214 / 255, 252 / 255 }, "Newer goggles"))
