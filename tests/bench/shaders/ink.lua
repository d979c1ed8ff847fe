-- A 3x3 kernel: outlines from the gradient, over a box blur.
fx.define("ink", {
  shader = function(uv)
    local gradient, sum = sl.vec2(0), sl.vec3(0)
    for y = -1, 1 do
      for x = -1, 1 do
        local c = sl.scene(uv + sl.vec2(x / 1920, y / 1080) * 1.5)
        gradient = gradient + sl.vec2(x, y) * sl.dot(c, sl.vec3(0.3, 0.59, 0.11))
        sum = sum + c
      end
    end
    return sum / 9 * (1 - sl.smoothstep(0.1, 0.9, sl.length(gradient)))
  end,
})
