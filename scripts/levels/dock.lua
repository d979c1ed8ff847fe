-- Level 1. Each room teaches one tool: torch, goggles, switch, thermal, jammer, scope, terminal.
local dress_level = require "levels.kits.dock"

local sodium, cold, red, green = "#ff9a3c", "#9cc8ff", "#ff2a18", "#38ff8a"

local function make_floodlight(at, on)
  return { "lamp", at = at, on = on, z = 5, pitch = -42, cone = 42, radius = 17, intensity = 4,
    color = cold, fixture = "flood", group = "yard" }
end

return dress_level {
  title = "The Dock",
  brief = "Take the three data cores, then reach the lift.",
  next = "labs",
  darts = 2,
  wall = "concrete",
  floor = "concrete",
  ceiling = "ceiling_rib",

  map = [[
    ##########################################
    #C.........######################......u.#
    #..........+...##################.C......#
    #hhhhhh....###.##################........#
    #........o.###.######################....#
    #..hhhhhh..###.######################....#
    #.........b#B......#########A.........n..#
    #o........o#.......#########....#####....#
    #######.####....s..###########+###########
    #######+#####===#+#######A...........#####
    #,,,,,,,,#b,,,,,,,,,,,,b#..o....o....#####
    #,,,o,,,,:,,,,,,o,,,,,,,#............#####
    #,,,,,b,,:,,,k,,,,,,k,,,#..hhh..hhh..#####
    #,,,,,,,,:,,,,,,,,,,,,,,#............#...#
    #,@,,,,,,:,,d,,,,,,,,,e,+........o...l..X#
    #,,,,,,,,:,,,,,,,,,,,,,,#.g...o......#...#
    #,,,,,,,o:,,,,,,,,o,,,o,#............#####
    #b,,,oo,,:,,,,,,,,,,,,,,#..hhh..hhh..#####
    #,,,,,,,,#,,,k,,,k,,,,,,#............#####
    ##########,,,,,,,,,,,k,,#.o........o.#####
    ##########,o,,,o,,,,,,,,#...........B#####
    ##########,,,,,,,,,b,,,,#####+############
    ############+#########+######.############
    ###########...#t.C.t#...#####.############
    ###########...#.....#...#####...M#########
    ###########...#.....#...#####..J.#########
    ###########...###.###...#####....#########
    ###########.............+.....############
    ###########..f..........##################
    ###########t...........t##################
    ##########################################
  ]],

  legend = {
    [","] = { floor = "asphalt", ceiling = "sky", wall = "corrugated", height = 6, wet = 0.5 },
    b = { "prop", kind = "barrel", size = { 0.7, 0.7, 1 } },
    h = { "prop", kind = "shelf", size = { 2, 0.8, 2.4 } },
    k = { "prop", kind = "container", size = { 5.6, 2.4, 2.6 }, color = "#b5482f" },
    t = { "prop", kind = "tank", size = { 1.7, 1.7, 2.8 } },

    s = { "switch", on = "south", group = "yard", label = "Switch the floodlights" },
    u = { "terminal", on = "north", group = "lift", label = "Unlock the lift" },
    l = { cell = "door", lock = "lift" },

    d = { "drone", route = { { 20, 15 }, { 20, 16 }, { 13, 17 } }, wait = 1 },
    e = { "drone", route = { { 24, 21 } }, wait = 2.5 },
    f = { "drone", route = { { 22, 29 } }, speed = 1.2, wait = 3 },
    g = { "drone", route = { { 27, 12 }, { 36, 12 }, { 36, 17 } }, wait = 1 },
    n = { "drone", facing = "west" },
  },

  areas = {
    { from = { 12, 24 }, to = { 24, 30 }, floor = "grate", wall = "panel" },
    { from = { 26, 10 }, to = { 37, 21 }, wall = "corrugated", height = 6 },
    { from = { 29, 2 }, to = { 41, 8 }, floor = "tile", wall = "panel", ceiling = "ceiling_tile" },
    { from = { 39, 14 }, to = { 41, 16 }, floor = "plate", wall = "panel" },
  },

  things = {
    -- The quay
    { "lamp", at = { 8, 11 }, on = "north", z = 2.9, color = sodium, radius = 9, intensity = 2 },
    { "sign", at = { 8, 11 }, on = "north", z = 3.5, text = "STORES", color = sodium, size = 0.5 },
    { "lamp", at = { 7, 16.7 }, z = 3.4, color = sodium, radius = 8, fixture = "post" },
    { "prompt", from = { 2, 11 }, to = { 4, 19 },
      text = "{forward} {left} {back} {right} to move. Follow the marker to the first core." },

    -- The stores
    { "prompt", from = { 2, 2 }, to = { 11, 9 }, done = "torch_on",
      text = "Too dark to see. {torch} switches on the torch." },
    { "lamp", at = { 11, 3 }, on = "east", z = 2.9, color = red, radius = 4, intensity = 0.6 },

    -- The lookout
    { "prompt", from = { 13, 3 }, to = { 19, 9 }, done = "torch_off",
      text = "Drones see a torch from far away. {torch} puts it out." },
    { "prompt", from = { 13, 3 }, to = { 19, 9 }, done = "goggles_on",
      text = "{goggles} for goggles: you see, and stay dark." },
    { "prompt", from = { 13, 7 }, to = { 19, 9 }, done = "switch",
      text = "Drones see what is lit. Find the floodlights' switch." },
    { "lamp", at = "s", on = "south", z = 2, color = green, radius = 2.5, intensity = 0.4 },

    -- The yard
    make_floodlight({ 19, 11 }, "north"),
    make_floodlight({ 24, 16 }, "east"),
    make_floodlight({ 15, 22 }, "south"),
    { "sign", at = { 24, 14.4 }, on = "east", z = 4.6, text = "DOCK 3", color = cold, size = 1 },
    { "sign", at = { 13, 22 }, on = "south", z = 3.5, text = "PUMPS", color = green, size = 0.5 },
    { "camera", at = { 24, 11 }, z = 4, facing = 235, label = "Yard" },
    { "prompt", from = { 16, 11 }, to = { 20, 12 },
      text = "Stay out of the searchlights. {crouch} is silent, {sprint} is loud." },

    -- The pump room
    { "steam", from = { 12, 26 }, to = { 14, 30 } },
    { "steam", from = { 15, 28 }, to = { 21, 30 } },
    { "steam", from = { 22, 26 }, to = { 24, 30 } },
    { "cable", from = { 11.5, 27 }, to = { 13.5, 27 } },
    { "cable", from = { 22.5, 27 }, to = { 24.5, 27 } },
    { "cable", from = { 17.5, 27 }, to = { 18.5, 27 }, period = 4 },
    { "lamp", at = { 18, 25 }, color = green, radius = 6, intensity = 0.8, flicker = 0.3 },
    { "lamp", at = { 18, 30 }, on = "south", color = "#40b8ff", radius = 7, intensity = 0.5,
      pulse = 0.7 },
    { "prompt", from = { 12, 23 }, to = { 24, 30 }, done = "thermal_on",
      text = "{thermal} shows drones and live cables through steam." },
    { "prompt", from = { 26, 23 }, to = { 33, 28 }, done = "jammer_off",
      text = "A jammer. Follow the static and switch it off." },

    -- The warehouse
    { "lamp", at = { 29, 15.5 }, z = 4.5, color = sodium, radius = 8, intensity = 2,
      fixture = "pendant", beam = 0.25 },
    { "lamp", at = { 35, 15.5 }, z = 4.5, color = sodium, radius = 8, intensity = 2,
      fixture = "pendant", beam = 0.25 },
    { "sign", at = { 31, 10 }, on = "north", z = 3.5, text = "OFFICE", color = cold, size = 0.5 },
    { "sign", at = { 37, 15 }, on = "east", z = 3.5, text = "LIFT", color = green, size = 0.5 },
    { "camera", at = { 37, 10 }, z = 4, facing = 235, label = "Warehouse" },

    -- The office
    { "prompt", from = { 29, 7 }, to = { 34, 8 }, done = "drone_stunned",
      text = "A sentry. Hold {scope} to aim, and {fire} stuns it with a dart." },
    { "prompt", from = { 34, 2 }, to = { 41, 6 }, group = "lift",
      text = "The terminal here unlocks the lift." },
    { "prompt", from = { 35, 14 }, to = { 38, 16 }, group = "lift",
      text = "The terminal in the office unlocks the lift." },
    { "lamp", at = { 39, 4 }, color = cold, radius = 7, intensity = 1, fixture = "tube" },
    { "lamp", at = "X", color = green, radius = 6, group = "exit", fixture = "panel" },
  },
}
