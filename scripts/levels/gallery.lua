-- A bright level with no drones and a wide depth range, for evaluating effects.
local dressing = require "levels.kits.dressing"
local prop, glow = dressing.prop, dressing.glow

local warm = { 1, 0.78, 0.52 }
local red, amber, green = { 0.9, 0.04, 0.03 }, { 1, 0.45, 0.02 }, { 0.04, 0.7, 0.12 }
local cyan, blue, pink = { 0.02, 0.65, 0.9 }, { 0.04, 0.12, 0.9 }, { 1, 0.06, 0.45 }

local function make_painting(column, on, material)
  local row, normal_y = on == "north" and 5 or 9, on == "north" and 1 or -1
  return {
    prop("picture", { column, row }, { 0.1, 3.1, 1.6 }, { on = on, z = 1.15, material = material }),
    { "lamp", at = { column, row + 0.1 * normal_y }, z = 4.1, facing = on, pitch = -62, cone = 48,
      color = warm, intensity = 1.1, radius = 7, beam = 0.3, fixture = "flood" },
  }
end

local function make_sculpture(at, color, width)
  return {
    { "prop", kind = "box", at = at, size = { 0.7, 0.7, 0.8 }, material = "marble" },
    prop("ball", at, { width, width, width }, { z = 0.8, color = color, material = "enamel" }),
  }
end

local function make_lanterns(column)
  local wire = dressing.span("wire", { column, 1.5 }, { column, 12.5 }, 0.03, 1.2, { z = 3.8 })
  local things = { wire }
  for i, color in ipairs { red, amber, green, cyan, pink, amber, blue } do
    local offset = (i - 4) / 4
    things[#things + 1] = { "lamp", at = { column, 7 + 5.5 * offset }, z = 3.65 + 1.2 * offset ^ 2,
      color = color, intensity = 0.9, radius = 6, beam = 2 }
  end
  return things
end

local level = {
  title = "The Gallery",
  brief = "Nothing hunts you here. Try the effects.",
  drain = 0,
  height = 4.6,
  wall = "plaster",
  floor = "chequer",
  ceiling = "wood",
  sky = "dusk",
  ambient = { 0.13, 0.12, 0.14 },
  moonlight = { 0.34, 0.26, 0.3 },
  haze = { 0.4, 0.26, 0.26 },
  visibility = 260,

  map = [[
    ##########################
    ###########,,,,,,,,,,,,,,#
    ###########,p,,,,p,,,,k,,#
    ###########,,,,,,,,,,,,,,#
    #.........I,,,b,,,,,,,,p,#
    #..........,,,,,,,,,,,,,,#
    #.@........,,,,,,,,,,R,,,#
    #..........,,,,,,,,,,,,,,#
    #.........I,,,b,,,,,,,,p,#
    ####.######,,,,,,,,,,,,,,#
    #.......###,p,,,,p,,,f,o,#
    #.d..v.r###,,,,,,,,,,,,,,#
    #.......##################
    ##########################
  ]],

  legend = {
    ["@"] = { "start", facing = "east" },
    [","] = { floor = "wood", ceiling = "sky", wall = "brick", height = 5.4, wet = 0.3 },
    I = { "prop", kind = "column", size = { 0.9, 0.9, 4.6 } },
    R = { "prop", kind = "reactor", size = { 3.2, 3.2, 6 }, color = cyan },
    b = { "prop", kind = "bench", size = { 2, 0.6, 0.5 } },
    p = { "prop", kind = "planter", size = { 1.3, 1.3, 1.8 }, color = { 0.8, 0.25, 0.1 } },
    k = { "prop", kind = "container", size = { 5.6, 2.4, 2.6 }, color = { 0.03, 0.25, 0.7 } },
    f = { "prop", kind = "forklift", size = { 2.6, 1.2, 2.1 }, facing = 290 },
    d = { "prop", kind = "desk", size = { 0.9, 1.9, 0.8 } },
    v = { "prop", kind = "vat", size = { 1.2, 1.2, 2.6 }, color = green },
    r = { "prop", kind = "server", size = { 0.9, 1.8, 2.2 } },
  },

  areas = {
    { from = { 2, 10 }, to = { 8, 13 }, wall = "tile", floor = "lab_floor",
      ceiling = "ceiling_tile", height = 3.2 },
    { from = { 25, 2 }, to = { 25, 12 }, wall = "mosaic" },
    { from = { 2, 5 }, to = { 2, 9 }, wall = "mosaic" },
  },

  things = {
    make_painting(7, "north", "sunset"),
    make_painting(9.5, "north", "test_card"),
    make_painting(7, "south", "ripples"),
    make_painting(9.5, "south", "sunset"),
    make_sculpture({ 5.2, 6.1 }, red, 0.75),
    make_sculpture({ 6.2, 7.9 }, cyan, 0.75),
    make_sculpture({ 8.5, 6.2 }, amber, 0.75),
    make_sculpture({ 10, 7.8 }, green, 0.75),
    { "prop", kind = "planter", at = { 5.6, 8.9 }, size = { 0.9, 0.9, 1.4 }, color = blue },
    { "lamp", at = { 4, 7 }, z = 3.4, color = warm, intensity = 1.2, radius = 9,
      fixture = "pendant" },
    { "lamp", at = { 8, 7 }, z = 3.4, color = warm, intensity = 1, radius = 9,
      fixture = "pendant" },

    make_lanterns(14),
    make_lanterns(19),
    glow({ 22, 7 }, 2.5, cyan, 2, 9),
    { "sign", at = { 25, 4 }, on = "east", z = 4, text = "NIGHT", color = pink, size = 0.9 },
    { "sign", at = { 25, 10 }, on = "east", z = 4, text = "GLASS", color = cyan, size = 0.9 },
    prop("dish", { 26, 3 }, { 7, 7, 9 }, { z = 5, facing = 220 }),
    prop("mast", { 26, 11 }, { 2, 2, 14 }, { z = 5, color = red }),

    { "sign", at = { 5, 9 }, on = "south", z = 3.7, text = "WORKSHOP", color = green },
    { "lamp", at = { 5, 12 }, color = { 0.8, 0.9, 1 }, intensity = 0.7, fixture = "tube" },
    { "steam", from = { 2, 12 }, to = { 4, 13 }, density = 0.25 },
    { "cable", from = { 5, 13.3 }, to = { 8, 13.3 }, group = "alarm" },
  },
}

dressing.room(level, { 2, 5 }, { 11, 9 })
  :beams { every = 1, kind = "box", material = "wood", color = { 0.45, 0.4, 0.4 } }
dressing.room(level, { 12, 2 }, { 24, 12 }, 5.4)
  :ribs { kind = "box", material = "marble", color = { 1, 1, 1 }, width = 0.5 }
dressing.room(level, { 2, 11 }, { 8, 13 }, 3.2):pipes():fittings()

return level
