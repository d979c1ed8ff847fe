-- Feedback with sl.previous: bright pixels leave trails that drift upward and decay.
fx.define("embers", {
  params = { rise = { default = 0.3, min = 0, max = 2, help = "Frame heights a second" } },
  shader = function(uv, p)
    local sway = sl.noise(sl.vec2(uv.y * 12 + sl.time * 3, uv.x * 20)) - 0.5
    local below = sl.previous(uv + sl.vec2(sway, 1) * p.rise * sl.delta)
    return sl.max(sl.scene(uv), below * sl.exp(-sl.vec3(3, 7, 20) * sl.delta))
  end,
})
fx.add("embers")
