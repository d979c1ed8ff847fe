-- Masking with sl.heat: pixels below `threshold` are desaturated.
fx.define("hot_colors", {
  params = { threshold = { default = 0.35, min = 0, max = 1 } },
  shader = function(uv, p)
    local c = sl.scene(uv)
    local warm = sl.smoothstep(p.threshold - 0.1, p.threshold + 0.1, sl.heat(uv))
    return sl.mix(sl.luma(c) * sl.vec3(0.6, 0.7, 0.9), c * sl.vec3(1.5, 1.1, 0.7), warm)
  end,
})
fx.add("hot_colors")
