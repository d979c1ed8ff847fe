-- Swaps red and blue, multiplies green by 0 and inverts: (r, g, b) becomes (1 - b, 1, 1 - r).
assert(rawget(_G, "game") == nil and rawget(_G, "key") == nil)

fx.define("swap", {
  params = { gain = { type = "color" } },
  shader = function(uv, p)
    return sl.scene(uv).bgr * p.gain
  end,
})
fx.preset("swapped", { { "swap", gain = { 1, 0, 1 } }, { "invert" } })
assert(fx.next_preset(0) == "swapped" and fx.next_preset(0) == nil)
fx.use("swapped")
