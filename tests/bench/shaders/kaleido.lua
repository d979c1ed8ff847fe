-- A polar warp with a second tap: a rotating kaleidoscope.
fx.define("kaleido", {
  shader = function(uv)
    local d = (uv - 0.5) * sl.vec2(16 / 9, 1)
    local radius = sl.length(d)
    local angle = sl.abs(sl.mod(sl.atan(d.y, d.x) + sl.time * 0.2, 1.047) - 0.5235)
    local position = sl.vec2(0.1, 0.2) + sl.vec2(sl.cos(angle), sl.sin(angle)) * radius * 0.8
    local c = sl.mix(sl.scene(position), sl.scene(position.yx), 0.3)
    return c * sl.smoothstep(1.1, 0.4, radius)
  end,
})
