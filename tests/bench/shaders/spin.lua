-- Many taps, none axis-aligned: a rotational blur around the center.
fx.define("spin", {
  shader = function(uv)
    local sum = sl.vec3(0)
    for i = 0, 11 do
      local angle = (i - 5.5) * 0.01
      local rotation = sl.mat2(sl.cos(angle), sl.sin(angle), -sl.sin(angle), sl.cos(angle))
      sum = sum + sl.scene(0.5 + rotation * (uv - 0.5))
    end
    return sum / 12
  end,
})
