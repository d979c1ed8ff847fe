-- Presets that emulate old displays and video tape.

fx.preset("vhs", {
  help = "A tape that has been played too often",
  { "color_grade", saturation = 1.2, lift = { 0.05, 0.03, 0.07 }, gain = { 1, 0.97, 0.94 } },
  { "vhs" },
  { "sharpen", amount = 0.6 },
  { "vignette", amount = 0.35 },
})

fx.preset("arcade crt", {
  help = "Fat pixels on a curved tube",
  { "bloom", name = "bloom", intensity = 0.6, radius = 20 },
  { "pixelate", size = 6 },
  { "color_grade", saturation = 1.35, exposure = 0.15 },
  { "crt", lines = 180, scanlines = 0.55, grille = 0.3 },
})

fx.preset("security camera", {
  help = "A cheap camera on a cheaper monitor",
  exposure = 2,
  { "auto_gain", target = 0.33, min_gain = 0.9, max_gain = 3, noise = 0.25 },
  { "trails", half_life = 0.05 },
  { "grayscale" },
  { "blend", color = { 0.78, 0.94, 0.9 } },
  { "vhs", bleed = 16, wobble = 1, noise = 0.04, tracking = 0.25 },
  { "crt", curvature = 0.45, scanlines = 0.3, grille = 0 },
  { "vignette", amount = 0.6 },
})

fx.preset("handheld console", {
  help = "Four greens on a slow screen",
  exposure = 2,
  { "auto_gain", target = 0.42, min_gain = 0.9, max_gain = 4 },
  { "trails", half_life = 0.03 },
  { "pixelate", size = 6 },
  { "dither", palette = "handheld", levels = 4, size = 6, spread = 0.8 },
})
