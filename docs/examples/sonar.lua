-- Using sl.depth: a ring of light that moves away from the camera, over every surface.
fx.define("sonar", {
  params = {
    speed = { default = 9, min = 1, max = 40, help = "Metres a second" },
    color = { type = "color", default = { 0.2, 0.8, 1 } },
  },
  shader = function(uv, p)
    local behind = (sl.time * p.speed - sl.depth(uv)) % 24
    return sl.scene(uv) + p.color * sl.exp(-1.5 * behind)
  end,
})
fx.add("sonar")
