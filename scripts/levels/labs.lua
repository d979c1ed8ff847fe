-- Level 2. Drones see through windows, so the player turns lights off with switches and darts, or
-- takes the service ducts, which have live cables.
local dress_level = require "levels.kits.labs"

local white, teal, violet, green = "#dcefff", "#3cf0d8", "#a070ff", "#38ff8a"

local function make_tubes(group, color, positions)
  local lamps = {}
  for i, at in ipairs(positions) do
    lamps[i] = { "lamp", at = at, group = group, color = color, radius = 8, intensity = 1.6,
      fixture = "tube" }
  end
  return lamps
end

return dress_level {
  title = "The Labs",
  brief = "Three cores, behind glass. Make your own darkness.",
  next = "reactor",
  darts = 2,
  wall = "lab_wall",
  floor = "lab_floor",
  ceiling = "ceiling_tile",

  map = [[
    ###########################################
    ###########t.......C.#...J........:...#####
    #####B..s.#..........#..r..r..r...:..C#####
    #####.....+..dd..dd..#..r..r..r...:...#####
    #####.....#..........+............j...#####
    #######.###..dd..dd..#..r..r..r...:...#####
    #######.###..........#..r..r..r...:...#####
    #######!###t........t#............:..A#####
    #######.#####+#=====#########+#############
    #######.##o.............o......############
    #######.##......o..............#..e...#####
    #######.##..##=====#+#=====##..+.....u#####
    #######+##..#,,,,,,,,,,,,,,M#..=..d...#####
    ####.T...#..=,,,,,p,,,p,,,,,=..#.....B#####
    ####.....=..=,,p,,,,,,,,,p,,=..#####+######
    #..#.....=..#,,,,,,,,,,,,,,,#..#####.######
    #...@....+..+,,,,,,,i,,,,,,,+..#####.######
    #..#.....=..#,,,,,,,,,,,,,,,#..#####+######
    ####..d..=..=,,p,,,,,,,,,p,,=..#.......####
    ####A....#..=,,,,,p,,,p,,,,,=..#..p....####
    ######+###..#B,,,,,,,,,,,,,,#..+.......#..#
    ######.###..##=====#+#=====##..=.......+.X#
    ######~###..............o......#..p....#..#
    ######~###.....o..............o#.....p.####
    ######.#########===#l#==#==#####.......####
    ######!######................####+#########
    ###....######....t......t....####.#########
    ###w...######.d..=......=..d.####.#########
    ###.M..######....=..dd..=....l....#########
    ######...!..+....=......=....##############
    #############....t......t..C.##############
    #############................##############
    ###########################################
  ]],

  legend = {
    [","] = { floor = "snow", ceiling = "sky", height = 7 },
    d = { "prop", kind = "desk", size = { 1.9, 0.9, 1 } },
    p = { "prop", kind = "planter", size = { 1.6, 1.6, 1.1 } },
    i = { "prop", kind = "pillar", size = { 1.6, 1.6, 5 } },
    r = { "prop", kind = "server", size = { 0.9, 2, 2.4 } },
    t = { "prop", kind = "tank", size = { 1.7, 1.7, 2.8 } },

    s = { "switch", on = "north", group = "wet lab", label = "Switch the wet lab's lights" },
    w = { "switch", on = "west", group = "clean room", label = "Switch the clean room's lights" },
    e = { "switch", on = "north", group = "ring", label = "Switch the corridor lights" },
    u = { "terminal", on = "east", group = "airlock", label = "Unlock the clean room" },
    l = { cell = "door", lock = "airlock" },
    J = { "jammer", group = "cage", radius = 16, label = "Switch off the jammer and the cage" },
    j = { cell = "door", lock = "cage" },
  },

  areas = {
    { from = { 6, 3 }, to = { 10, 12 }, floor = "grate", wall = "panel", ceiling = "ceiling_rib" },
    { from = { 4, 22 }, to = { 12, 30 }, floor = "grate", wall = "panel", ceiling = "ceiling_rib" },
    { from = { 23, 2 }, to = { 38, 8 }, floor = "plate", wall = "rack" },
    { from = { 14, 26 }, to = { 29, 32 }, floor = "tile", wall = "tile" },
  },

  things = {
    -- The ring and the atrium
    { "drone", at = { 30, 11 }, wait = 0.5, speed = 1.8,
      route = { { 12, 11 }, { 12, 23 }, { 30, 23 } } },
    { "drone", at = { 12, 23 }, wait = 0.5, speed = 1.8,
      route = { { 30, 23 }, { 30, 11 }, { 12, 11 } } },
    { "drone", at = { 24, 17 }, wait = 1, route = { { 21, 15 }, { 17, 17 }, { 21, 19 } } },
    make_tubes("ring", white, { { 11.5, 13 }, { 11.5, 21 }, { 17, 10.5 }, { 26, 10.5 },
      { 30.5, 14 }, { 30.5, 20 }, { 17, 23.5 }, { 25, 23.5 } }),
    { "lamp", at = { 8, 15 }, color = teal, radius = 6, intensity = 0.9, fixture = "panel" },
    { "lamp", at = { 21, 17 }, z = 5.4, color = violet, radius = 12, intensity = 1 },
    { "camera", at = { 14, 13 }, z = 4, facing = 120, label = "Atrium" },
    { "prompt", from = { 5, 14 }, to = { 9, 20 }, done = "terminal_on",
      text = "Drones see through glass. A terminal shows where they are." },

    -- The wet lab
    { "drone", at = { 21, 3 }, route = { { 13, 3 }, { 13, 7 }, { 20, 7 } } },
    make_tubes("wet lab", teal, { { 14, 5 }, { 19, 3 }, { 19, 7 } }),
    { "camera", at = { 21, 2 }, facing = 240, label = "Wet lab" },
    { "sign", at = { 14, 10 }, on = "north", z = 2.9, text = "WET LAB", color = teal },

    -- The servers
    { "drone", at = { 24, 5 }, wait = 2, route = { { 33, 5 }, { 33, 8 }, { 27, 8 }, { 27, 5 } } },
    { "cable", from = { 25.5, 3 }, to = { 27.5, 3 }, period = 3, group = "cage" },
    { "smoke", from = { 23, 2 }, to = { 29, 4 }, density = 0.2 },
    { "lamp", at = { 37, 4 }, color = violet, pulse = 0.5, fixture = "panel" },
    { "camera", at = { 34, 2 }, facing = 240, label = "Servers" },
    { "sign", at = { 30, 10 }, on = "north", z = 2.9, text = "SERVERS", color = violet },

    -- Security
    { "drone", at = { 36, 14 }, wait = 4, speed = 1.2, route = { { 37, 17 } } },
    { "sign", at = { 31, 12 }, on = "east", z = 2.9, text = "SECURITY", color = white },

    -- The clean room
    { "drone", at = { 16, 27 }, route = { { 23, 27 }, { 23, 31 }, { 20, 32 }, { 16, 32 } } },
    { "drone", at = { 27, 26 }, wait = 3, route = { { 27, 32 }, { 22, 32 }, { 27, 32 } } },
    make_tubes("clean room", white, { { 16, 29 }, { 21.5, 29 }, { 27.5, 30 } }),
    { "camera", at = { 14, 26 }, facing = 115, label = "Clean room" },
    { "sign", at = { 21, 24 }, on = "south", z = 2.9, text = "CLEAN ROOM", color = white },
    { "prompt", from = { 20, 23 }, to = { 22, 24 }, done = "scope_on",
      text = "A dart also kills a lamp, and its noise lures drones." },

    -- The way down
    { "drone", at = { 39, 20 }, wait = 2.5, route = { { 37, 22 }, { 33, 24 }, { 37, 22 } } },
    make_tubes("mains", white, { { 38, 22 } }),
    { "sign", at = { 39, 22 }, on = "east", z = 2.9, text = "REACTOR LIFT", color = green },
    { "lamp", at = "X", color = green, radius = 6, group = "exit", fixture = "panel" },
  },
}
