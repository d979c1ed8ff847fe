-- Thermal camera preset: a blurred sensor with slight lag, behind a wide eyepiece.
fx.preset("thermal", {
  help = "The game's thermal camera",
  { "thermal", palette = "ironbow", gain = 1.15, detail = 0.12 },
  { "trails", half_life = 0.02 },
  { "blur", sigma = 2 },
  { "film_grain", name = "film_grain", amount = 0.06, rate = 30 },
  { "vignette", amount = 0.7, inner = 0.4, outer = 0.75 },
})
