-- Atmospheric presets.

fx.preset("underwater", {
  help = "Blue depths under shafts of light",
  exposure = 1.5,
  { "fog", density = 0.05, color = { 0.02, 0.25, 0.36 } },
  { "light_shafts", intensity = 0.7, center = { 0.6, 0 }, tint = { 0.6, 0.95, 1 } },
  { "wiggle", amount = 0.005, frequency = 18, speed = 1.6 },
  { "color_grade", lift = { 0, 0.05, 0.09 }, gain = { 0.55, 0.95, 1.05 } },
  { "vignette", amount = 0.7, color = { 0, 0.04, 0.1 } },
})

fx.preset("dream", {
  help = "Soft, pale and lingering",
  exposure = 1.5,
  { "bloom", name = "bloom", intensity = 0.8, threshold = 0.45, knee = 0.45, radius = 64 },
  { "blur", sigma = 10, mix = 0.35 },
  { "trails", half_life = 0.08 },
  { "color_grade", saturation = 1.15, lift = { 0.09, 0.04, 0.13 }, gain = { 1, 0.95, 0.95 } },
  { "vignette", amount = 0.4, color = { 1, 0.88, 0.95 } },
})
