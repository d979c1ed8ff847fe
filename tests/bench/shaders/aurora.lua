-- Arithmetic-bound: iterated domain warping, shaded in polar coordinates.
fx.define("aurora", {
  shader = function(uv)
    local q = (uv - 0.5) * sl.vec2(3.2, 1.8)
    for i = 1, 5 do
      q = q + sl.vec2(sl.sin(i * q.y + sl.time), sl.cos(i * q.x - sl.time)) * (0.5 / i)
    end
    local radius, angle = sl.length(q), sl.atan(q.y, q.x)
    local glow = sl.exp(-radius) * (0.6 + 0.4 * sl.cos(3 * angle + 4 * sl.log(radius + 0.1)))
    local color = 0.5 + 0.5 * sl.cos(radius * 3 + sl.vec3(0, 2, 4))
    return sl.pow(sl.tanh(sl.scene(uv) * 0.5 + 2 * glow * color), sl.vec3(0.8))
  end,
})
