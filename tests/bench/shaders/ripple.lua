-- One warp: rings that expand from the center.
fx.define("ripple", {
  shader = function(uv)
    local d = uv - 0.5
    return sl.scene(uv + d * sl.sin(40 * sl.length(d) - 5 * sl.time) * 0.02)
  end,
})
