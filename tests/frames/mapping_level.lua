-- One corridor with every entity that drives a pass, in the order that the player reaches them.
return {
  map = [[
    ######################
    #....................#
    #@.................J.#
    #....................#
    ######################
  ]],
  drain = 10,
  things = {
    { "terminal", at = { 2, 3 }, on = "west" },
    { "camera", at = { 6, 2 }, facing = "west", label = "Corridor" },
    { "lamp", at = { 4, 3 } },
    { "steam", from = { 7, 2 }, to = { 9, 4 } },
    { "cable", from = { 12, 1.5 }, to = { 12, 4.5 } },
  },
}
