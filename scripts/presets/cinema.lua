-- Presets that emulate film stock and color grading.

fx.preset("old film", {
  help = "A worn, brown print at 18 frames a second",
  { "blur", sigma = 2 },
  { "color_grade", contrast = 1.15, lift = { 0.06, 0.06, 0.06 }, gain = { 0.9, 0.9, 0.9 } },
  { "sepia" },
  -- Gate weave: a small offset for each frame.
  { "wiggle", amount = 0.0008, frequency = 1, speed = 23 },
  { "vignette", amount = 0.85, inner = 0.25, outer = 0.72, color = { 0.06, 0.03, 0 } },
  { "film_grain", name = "film_grain", amount = 0.2, rate = 18 },
})

fx.preset("noir", {
  help = "Hard black and white",
  exposure = 1.4,
  { "bloom", name = "bloom", intensity = 0.5, radius = 48 },
  { "color_grade", saturation = 0, contrast = 1.35, exposure = 0.35 },
  { "vignette", amount = 0.9, inner = 0.25, outer = 0.75 },
  { "film_grain", name = "film_grain", amount = 0.12, rate = 24 },
})

fx.preset("blockbuster", {
  help = "Teal shadows under orange highlights",
  { "bloom", name = "bloom", intensity = 0.8, radius = 56 },
  {
    "color_grade",
    contrast = 1.08, saturation = 1.1,
    lift = { -0.02, 0.03, 0.06 }, gain = { 1.14, 1, 0.84 },
  },
  { "chromatic_aberration", amount = 0.003 },
  { "vignette", amount = 0.55 },
  { "film_grain", name = "film_grain", amount = 0.05, rate = 24 },
})
