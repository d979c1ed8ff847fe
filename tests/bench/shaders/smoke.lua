-- Value noise: five octaves, each rotated so that none is axis-aligned.
fx.define("smoke", {
  shader = function(uv)
    local q, density = uv * sl.vec2(5, 3) + sl.time * 0.1, 0
    for i = 1, 5 do
      q = sl.mat2(1.6, 1.2, -1.2, 1.6) * q
      density = density + sl.noise(q) / 2 ^ i
    end
    return sl.mix(sl.scene(uv), sl.vec3(0.7, 0.75, 0.8), sl.smoothstep(0.3, 0.8, density))
  end,
})
