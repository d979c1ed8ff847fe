-- Set dressing for the labs: glossy white, teal and violet light, around a snowy courtyard.
local dressing = require "levels.kits.dressing"
local prop, span, line, glow = dressing.prop, dressing.span, dressing.line, dressing.glow

local teal, violet, amber = { 0.03, 0.85, 0.7 }, { 0.4, 0.1, 1 }, { 1, 0.35, 0.04 }
local white, blue, slate = { 0.85, 0.88, 0.9 }, { 0.05, 0.3, 1 }, { 0.1, 0.14, 0.18 }

local function make_display(at, on, color, width)
  return prop("picture", at, { 0.08, width or 1.7, 0.9 }, { on = on, z = 1.45, color = color })
end

local function make_atrium()
  return {
    prop("dish", { 30, 15 }, { 8, 8, 11 }, { z = 7, facing = 250 }),
    prop("mast", { 18, 11 }, { 1.8, 1.8, 14 }, { z = 7, color = white }),
    { "sign", at = { 28, 14.5 }, on = "east", z = 5, text = "HALCYON", color = teal, size = 0.9 },
    { "sign", at = { 14, 17 }, on = "west", z = 5, text = "LEVEL 2", color = violet, size = 0.9 },
    span("strip", { 13.5, 12.52 }, { 28.5, 12.52 }, 0.06, 0.06, { z = 3.9, color = blue }),
    span("strip", { 13.5, 21.48 }, { 28.5, 21.48 }, 0.06, 0.06, { z = 3.9, color = blue }),
  }
end

local function make_ring()
  local corners, things = { { 11.5, 10.5 }, { 30.5, 10.5 }, { 30.5, 23.5 }, { 11.5, 23.5 } }, {}
  for i, corner in ipairs(corners) do
    things[i] = line(corner, corners[i % #corners + 1], teal, 0.2)
  end
  return things
end

local function make_screens()
  return {
    make_display({ 8, 14 }, "north", teal),
    make_display({ 7.5, 20 }, "south", blue),
    make_display({ 15, 2 }, "north", teal, 3),
    make_display({ 12, 5.5 }, "west", violet),
    make_display({ 20, 10 }, "north", blue),
    make_display({ 13, 24 }, "south", teal),
    make_display({ 27, 24 }, "south", violet),
    make_display({ 37, 11 }, "north", amber, 2.4),
    make_display({ 14, 28 }, "west", blue, 2.4),
    make_display({ 22, 32 }, "south", teal, 3),
    make_display({ 37, 19 }, "north", teal),
    glow({ 28, 5 }, 2.8, blue, 0.22, 8),
    glow({ 8, 8 }, 2.6, amber, 0.2, 5, { fixture = "bulb", breakable = false }),
    glow({ 7, 25 }, 2.6, amber, 0.2, 5, { fixture = "bulb", breakable = false }),
  }
end

---@param level table
return function(level)
  local rib_options = { kind = "box", material = "enamel", color = slate, every = 3 }
  local function dress_room(from, to, color, run)
    dressing.room(level, from, to)
      :ribs(rib_options)
      :beams { kind = "box", material = "enamel", color = slate, every = 3, depth = 0.14,
        run = run }
      :band("strip", 0.05, 0.025, { z = 2.98, color = color })
  end
  local dim_teal, dim_violet = { 0.01, 0.25, 0.22 }, { 0.12, 0.03, 0.35 }
  dress_room({ 11, 10 }, { 31, 11 }, dim_teal)
  dress_room({ 11, 23 }, { 31, 24 }, dim_teal)
  dress_room({ 11, 12 }, { 12, 22 }, dim_teal, "east")
  dress_room({ 30, 12 }, { 31, 22 }, dim_teal, "east")
  dress_room({ 5, 14 }, { 9, 20 }, dim_violet)
  dress_room({ 12, 2 }, { 21, 8 }, dim_violet)
  dress_room({ 33, 19 }, { 39, 25 }, dim_teal)
  dress_room({ 33, 11 }, { 38, 14 }, dim_violet)
  dressing.room(level, { 14, 13 }, { 28, 21 }, 7)
    :ribs { kind = "box", material = "concrete", color = white, width = 0.5 }
  dressing.room(level, { 6, 3 }, { 10, 12 })
    :pipes { colors = { blue, white, amber } }:ribs():fittings { every = 2 }
  dressing.room(level, { 4, 22 }, { 12, 30 })
    :pipes { colors = { blue, white, amber } }
    :ribs()
    :fittings { every = 2 }
  dressing.room(level, { 23, 2 }, { 38, 8 })
    :beams { kind = "duct", depth = 0.3, every = 3, color = white }
  dressing.room(level, { 14, 26 }, { 29, 32 })
    :pipes { colors = { white, teal } }:fittings { every = 4 }
  dressing.add(level, { make_atrium(), make_ring(), make_screens() })
  return level
end
