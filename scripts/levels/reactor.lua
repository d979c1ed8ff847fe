-- Level 3. Smoke hides the drones, steps in coolant are loud, and the last core activates the
-- reserve drones for the return to the pad.
local dress_level = require "levels.kits.reactor"

local amber, red, cyan, white, green = "#ffa028", "#ff2814", "#28e0ff", "#e0ecff", "#38ff8a"

local function make_searchlight(at, facing, phase)
  return { "lamp", at = at, z = 6, facing = facing, pitch = -38, sweep = 50, period = 9,
    phase = phase, cone = 20, radius = 20, intensity = 5, color = white, fixture = "flood",
    group = "searchlights" }
end

local function make_beacon(at)
  return { "lamp", at = at, z = 2.9, pitch = -15, spin = true, period = 2, cone = 40, radius = 11,
    intensity = 2, color = red, fixture = "beacon", group = "exit" }
end

return dress_level {
  title = "The Reactor",
  brief = "Four cores. The last one wakes the reserve, so plan your way back.",
  darts = 2,
  wall = "reactor_wall",
  floor = "plate",
  ceiling = "ceiling_rib",

  map = [[
    #############################################
    ###########t..B....t........u....t###########
    ###########..~~~~~~.......~~~~~~..###########
    ###########..~~~~~~.~~~~~.~~~~~~..###########
    ###########..~~~~~~.~~C~~.........+.....#####
    #####M....+.........~~~~~.~~~~~~..#####.#####
    #####.#####..~~~~~~.~~~~~.~~~~~~..#####.#####
    #####!#####..~~~~~~.......~~~~~~..#####!#####
    #####.#####t.............t.......t#####.#####
    #####.################+################.#####
    #####+#########...............#########+#####
    #A.........####....o.....o....####M........B#
    #..........##...................##..........#
    #..........##....~~~~~.~~~~~....##s.........#
    #..g....g..##..i.~~~~~.~~~~~.i..##..rr..rr..#
    #..........##....~~#::k::#~~....##..........#
    #...........+....~~:.....:~~...o##.........J#
    #C.........##....~~:.....:~~....##..........#
    #..........##..i.~~:..R.C:~~.i..##..rr..rr..#
    #..g....g..##....~~:.....:~~....##..........#
    #..........##o...~~:.....:~~....+...........#
    #.........v##....~~#::l::#~~....##..........#
    #..........##..i.~~~~~.~~~~~.i..##..........#
    #..........##....~~~~~.~~~~~....##..rr..rr..#
    #..g....g..##...................##..........#
    #..........####.....o...o.....####........C.#
    #..........####...............####..........#
    #.........B######+==######+#########+########
    ######+######.......B##........#####.########
    ######......+........##.o......+..!..########
    #############........##.....o..##############
    #############......T.##........##############
    #################+#######+###################
    ###############A,,,,:,,,,,,,,,###############
    ###############,,,o,:,,,,,o,,,###############
    ###############,,,,,:,,o,,,,,,###############
    ###############,,,,,:,,,,,,,,,###############
    ###############,@,,,:,o,,,,X,,###############
    ###############,,,,,:,,,,,,,,,###############
    #############################################
  ]],

  legend = {
    [","] = { floor = "snow", ceiling = "sky", wall = "concrete", height = 6 },
    ["~"] = {}, -- the coolant pools are listed in `things`
    R = { "prop", kind = "reactor", size = { 4.4, 4.4, 8 }, color = "#10b0ff" },
    i = { "prop", kind = "pillar", size = { 1.2, 1.2, 10 } },
    g = { "prop", kind = "generator", size = { 3.6, 2.4, 2.4 } },
    r = { "prop", kind = "server", size = { 2, 0.9, 2.4 } },
    t = { "prop", kind = "tank", size = { 1.7, 1.7, 2.8 } },

    v = { "switch", on = "east", group = "smoke", label = "Switch the extractor" },
    s = { "switch", on = "west", group = "searchlights", label = "Switch the searchlights" },
    u = { "terminal", on = "north", group = "north gate",
      label = "Unlock the reactor's north gate" },
    J = { "jammer", group = "south gate", radius = 18,
      label = "Switch off the jammer and the south gate" },
    k = { cell = "door", lock = "north gate" },
    l = { cell = "door", lock = "south gate" },
  },

  areas = {
    { from = { 14, 11 }, to = { 32, 27 }, floor = "hex_floor", height = 10 },
    { from = { 2, 12 }, to = { 11, 28 }, floor = "grate", wall = "brick", height = 5 },
    { from = { 12, 2 }, to = { 34, 9 }, floor = "tile", wall = "tile", height = 5, wet = 0.7 },
    { from = { 35, 12 }, to = { 44, 27 }, floor = "concrete", wall = "panel" },
  },

  things = {
    -- The pad and the gatehouses
    { "drone", at = { 29, 34 }, group = "exit", route = { { 23, 35 }, { 25, 38 }, { 29, 37 } } },
    { "lamp", at = { 18, 34 }, on = "north", z = 3.2, color = amber },
    { "sign", at = { 18, 34 }, on = "north", z = 4, text = "REACTOR", color = amber, size = 0.6 },
    { "lamp", at = "X", z = 3, color = green, fixture = "post" },
    { "camera", at = { 30, 39 }, z = 4, facing = 310, label = "Pad" },
    make_beacon({ 27, 30 }),

    -- The hall
    { "drone", at = { 21, 17 }, wait = 2, speed = 1.2,
      route = { { 21, 21 }, { 25, 21 }, { 25, 17 } } },
    { "drone", at = { 17, 13 }, wait = 0.5, speed = 1.9,
      route = { { 29, 13 }, { 29, 25 }, { 17, 25 } } },
    { "drone", at = { 29, 25 }, wait = 0.5, speed = 1.9,
      route = { { 17, 25 }, { 17, 13 }, { 29, 13 } } },
    { "drone", at = { 32, 24 }, group = "exit", speed = 2, route = { { 23, 27 }, { 15, 24 } } },
    { "drone", at = { 14, 13 }, group = "exit", speed = 2, route = { { 23, 12 }, { 31, 14 } } },
    { "coolant", from = { 18, 14 }, to = { 22, 15 } },
    { "coolant", from = { 24, 14 }, to = { 28, 15 } },
    { "coolant", from = { 18, 16 }, to = { 19, 22 } },
    { "coolant", from = { 27, 16 }, to = { 28, 22 } },
    { "coolant", from = { 18, 23 }, to = { 22, 24 } },
    { "coolant", from = { 24, 23 }, to = { 28, 24 } },
    { "lamp", at = { 23, 21 }, z = 3, color = cyan, radius = 9, pulse = 0.4, fixture = "" },
    { "lamp", at = { 23, 17 }, z = 3, color = cyan, radius = 9, pulse = 0.4, fixture = "" },
    make_searchlight({ 23, 22 }, "south", 0),
    make_searchlight({ 23, 16 }, "north", 0.5),
    make_searchlight({ 20, 19 }, "west", 0.25),
    make_searchlight({ 26, 19 }, "east", 0.75),
    make_beacon({ 17, 27 }),
    make_beacon({ 29, 11 }),
    { "camera", at = { 16, 11 }, z = 6, facing = 140, pitch = -20, label = "Hall" },
    { "prompt", from = { 18, 23 }, to = { 28, 25 }, done = "splash",
      text = "Coolant is loud underfoot. {crouch} to wade quietly." },

    -- The turbines
    { "drone", at = { 6, 13 }, speed = 1.7, route = { { 7, 27 } } },
    { "drone", at = { 2, 22 }, route = { { 10, 22 }, { 10, 18 }, { 3, 17 } } },
    { "smoke", from = { 2, 12 }, to = { 11, 26 }, density = 0.22, group = "smoke" },
    { "cable", from = { 1.5, 20 }, to = { 3.2, 20 } },
    { "cable", from = { 9.8, 25 }, to = { 11.5, 25 } },
    { "cable", from = { 1.5, 15 }, to = { 3.2, 15 } },
    { "lamp", at = { 6.5, 17 }, color = amber, radius = 9, flicker = 0.3, fixture = "pendant" },
    { "lamp", at = { 6.5, 23 }, color = amber, radius = 9, fixture = "pendant" },
    { "camera", at = { 11, 12 }, z = 4, facing = 210, label = "Turbines" },

    -- The pools
    { "drone", at = { 13, 6 }, route = { { 20, 6 }, { 21, 8 }, { 14, 9 } } },
    { "drone", at = { 33, 5 }, route = { { 26, 5 }, { 25, 3 }, { 33, 3 } } },
    { "coolant", from = { 14, 3 }, to = { 19, 5 } },
    { "coolant", from = { 14, 7 }, to = { 19, 8 } },
    { "coolant", from = { 21, 4 }, to = { 25, 7 } },
    { "coolant", from = { 27, 3 }, to = { 32, 4 } },
    { "coolant", from = { 27, 6 }, to = { 32, 8 } },
    { "lamp", at = { 23, 5.5 }, color = cyan, radius = 9, intensity = 1.6, fixture = "pendant" },
    { "camera", at = { 13, 2 }, z = 4, facing = 110, label = "Pools" },

    -- The switchgear
    { "drone", at = { 36, 17 }, route = { { 43, 17 }, { 43, 22 }, { 36, 22 } } },
    { "drone", at = { 44, 27 }, wait = 3, route = { { 36, 26 } } },
    { "cable", from = { 38.5, 15 }, to = { 40.5, 15 }, period = 4, group = "south gate" },
    { "cable", from = { 42.5, 15 }, to = { 44.5, 15 }, group = "south gate" },
    { "cable", from = { 38.5, 19 }, to = { 40.5, 19 }, period = 4, phase = 0.5,
      group = "south gate" },
    { "cable", from = { 42.5, 19 }, to = { 44.5, 19 }, group = "south gate" },
    { "cable", from = { 38.5, 24 }, to = { 40.5, 24 }, period = 4 },
    { "lamp", at = { 39.5, 21.5 }, color = white, flicker = 0.5, fixture = "tube" },
    { "lamp", at = { 42, 26 }, color = amber, fixture = "tube" },
    { "camera", at = { 44, 13 }, facing = 215, label = "Switchgear" },
  },
}
