-- Set dressing for the reactor: soot, rust and red furnace light around the cyan core.
local dressing = require "levels.kits.dressing"
local prop, span, line, glow = dressing.prop, dressing.span, dressing.line, dressing.glow

local ember, cyan, yellow = { 1, 0.16, 0.02 }, { 0.03, 0.7, 1 }, { 1, 0.55, 0.03 }
local copper, soot, steel = { 0.7, 0.22, 0.08 }, { 0.1, 0.09, 0.09 }, { 0.4, 0.42, 0.45 }

local function make_furnace_fan(at, on, z, width)
  return {
    prop("fan", at, { 0.4, width, width }, { on = on, z = z, color = ember }),
    glow(at, z + width / 2, ember, 0.3 * width, 2.6 * width, { beam = 2 }),
  }
end

local function make_pad()
  return {
    prop("tank", { 22, 31 }, { 7, 7, 12 }, { z = 6, color = steel }),
    prop("pipe", { 17, 33 }, { 1.4, 1.4, 12 }, { z = 6, color = copper }),
    prop("pipe", { 28, 33 }, { 1.4, 1.4, 9 }, { z = 6, color = copper }),
    prop("mast", { 31, 37 }, { 2, 2, 15 }, { z = 6, color = copper }),
    prop("decal", "X", { 4, 4, 0.01 }, { material = "plate" }),
    make_furnace_fan({ 23, 34 }, "north", 2.6, 2),
  }
end

local function make_hall()
  local things = {
    make_furnace_fan({ 20, 11 }, "north", 4.6, 3.2),
    make_furnace_fan({ 26, 11 }, "north", 4.6, 3.2),
    make_furnace_fan({ 22, 27 }, "south", 4.6, 3.2),
    make_furnace_fan({ 14, 21 }, "west", 4.6, 3.2),
    make_furnace_fan({ 32, 16 }, "east", 4.6, 3.2),
    { "sign", at = { 23, 11 }, on = "north", z = 6, text = "CORE 1", color = yellow, size = 1 },
    glow({ 23, 19 }, 6, cyan, 1.1, 17, { beam = 3 }),
    line({ 23, 27 }, { 23, 22.5 }, yellow, 0.2),
    line({ 23, 11 }, { 23, 15.5 }, yellow, 0.2),
  }
  for _, wall in ipairs { { 23, 10.5 }, { 32.5, 19 }, { 23, 27.5 }, { 13.5, 19 } } do
    things[#things + 1] = span("pipe", { 23, 19 }, wall, 0.9, 0.9, { z = 7.2, color = copper })
  end
  return things
end

local function make_wings()
  return {
    make_furnace_fan({ 6.5, 12 }, "north", 2, 2.2),
    make_furnace_fan({ 2, 23 }, "west", 2, 2.2),
    span("duct", { 9, 11.5 }, { 9, 28.5 }, 0.9, 0.6, { z = 3.7 }),
    glow({ 16.5, 4 }, 0.7, { 0.05, 0.9, 0.6 }, 0.3, 8),
    glow({ 29.5, 7 }, 0.7, { 0.05, 0.9, 0.6 }, 0.3, 8),
    prop("picture", { 41, 12 }, { 0.08, 3, 1.3 }, { on = "north", z = 1.2, color = yellow }),
    prop("picture", { 44, 21.5 }, { 0.08, 3, 1.3 }, { on = "east", z = 1.2, color = ember }),
    prop("picture", { 14, 31 }, { 0.08, 1.8, 1 }, { on = "west", z = 1.3, color = yellow }),
    glow({ 18, 30.5 }, 2.7, ember, 0.4, 7, { fixture = "bulb", breakable = false }),
  }
end

---@param level table
return function(level)
  local pipe_colors = { copper, steel }
  dressing.room(level, { 16, 34 }, { 30, 39 }, 6)
    :ribs { every = 3, width = 0.5 }
    :pipes { z = 5.5, colors = pipe_colors }
    :fittings()
  dressing.room(level, { 14, 11 }, { 32, 27 }, 10)
    :ribs { color = soot, width = 0.6 }
    :beams { kind = "truss", depth = 1.3, every = 3, color = copper }
    :band("box", 0.5, 0.3, { z = 4, material = "hazard" })
  dressing.room(level, { 2, 12 }, { 11, 28 }, 5)
    :beams { run = "east", depth = 0.5 }
    :ribs()
    :pipes { z = 4.5, colors = pipe_colors }
    :fittings()
  dressing.room(level, { 12, 2 }, { 34, 9 }, 5)
    :beams { depth = 0.5 }
    :pipes { z = 4.5, colors = { cyan, steel } }
    :fittings { every = 4 }
  dressing.room(level, { 35, 12 }, { 44, 27 })
    :beams { run = "east" }
    :pipes { z = 2.9, colors = { yellow } }
    :fittings { every = 2 }
  dressing.room(level, { 7, 29 }, { 37, 32 }):pipes { colors = pipe_colors }:fittings()
  dressing.room(level, { 6, 5 }, { 10, 10 }):pipes { colors = pipe_colors }
  dressing.room(level, { 36, 5 }, { 40, 10 }):pipes { colors = pipe_colors }
  dressing.add(level, { make_pad(), make_hall(), make_wings() })
  return level
end
