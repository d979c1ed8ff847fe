-- Displacement with sl.texture: the texture's red and green offset uv, like patterned glass.
fx.define("frosted", {
  params = {
    amount = { default = 0.03, min = 0, max = 0.2 },
    glass = { type = "file", default = "noise", help = "Any image" },
  },
  shader = function(uv, p)
    local offset = sl.texture(p.glass, uv * sl.vec2(0.32, 0.18)).rg - 0.5
    return sl.scene(uv + offset * p.amount)
  end,
})
fx.add("frosted")
