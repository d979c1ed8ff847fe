-- Per-pixel color only: split toning, saturation, a filmic curve and a vignette.
fx.define("grade", {
  shader = function(uv)
    local c = sl.scene(uv)
    local luma = sl.dot(c, sl.vec3(0.3, 0.59, 0.11))
    c = sl.mix(sl.vec3(luma), c, 1.2)
    c = c * sl.mix(sl.vec3(0.9, 1, 1.1), sl.vec3(1.1, 1, 0.9), sl.smoothstep(0.2, 0.8, luma))
    c = c * (2.5 * c + 0.05) / (c * (2.4 * c + 0.6) + 0.15)
    return c * (1 - 0.5 * sl.smoothstep(0.3, 0.8, sl.length(uv - 0.5)))
  end,
})
