-- Lua implementations of the three core effects, for comparison with the built-in ones.
fx.define("lua_film_grain", {
  params = { amount = { default = 0.15 }, texture = { type = "file" } },
  shader = function(uv, p)
    return sl.scene(uv) - p.amount * sl.texture(p.texture, uv)
  end,
})

fx.define("lua_noise_distortion", {
  params = { amount = { default = 0.01 }, seed = { default = 1337 } },
  shader = function(uv, p)
    local timer = 1 + sl.abs((sl.time + 60) % 120 - 60)
    local k = p.seed * timer * sl.sin(uv.x * uv.y + timer)
    k = sl.fmod(k, 8) * sl.fmod(k, 4)
    return sl.scene(uv + sl.fmod(k, sl.vec2(p.amount, p.amount + 0.002)))
  end,
})

fx.define("lua_night_vision", {
  params = { texture = { type = "file" }, soft = { default = 0 }, mono = { default = 0 } },
  shader = function(uv, p)
    local drift = sl.vec2(sl.sin(50 * sl.time), sl.cos(50 * sl.time))
    local n = sl.texture(p.texture, 3.5 * uv + 0.4 * drift)
    local c = sl.scene(uv + 0.005 * n.rg)
    local light = sl.luma(c)
    local gain = sl.mix(sl.select(sl.lt(light, 0.2), 4, 1), 4 / (1 + 3 * light), p.soft)
    return (gain * sl.mix(c, light, p.mono) + 0.02 * n) * sl.vec3(0.1, 0.95, 0.2)
  end,
})
