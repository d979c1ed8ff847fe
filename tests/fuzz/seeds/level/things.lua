return {
  map = "#######\n#@.1l2#\n#...###\n#######",
  legend = { l = { cell = "door", lock = "a", panel = "door" }, ["2"] = { { "exit" } } },
  areas = { { from = { 2, 2 }, to = "1", ceiling = "sky", height = 5, wet = 1 } },
  things = {
    { "switch", at = "@", on = "west", group = "a" },
    { "drone", at = "1", speed = 2, route = { { 2, 3, wait = 1 }, { "1", facing = 90 } } },
    { "lamp", at = { 3, 2.5 }, z = 2, cone = 30, sweep = 20, flicker = 0.5, color = "#ff8800" },
    { "prop", at = { 4, 3 }, shift = { 0.2, 0 }, size = { 1, 0.5, 2 }, facing = 30 },
    { "cable", from = { 3, 2 }, to = { 3, 3 }, period = 2 },
    { "prompt", from = "@", text = "{use}", done = "switch" },
  },
}
