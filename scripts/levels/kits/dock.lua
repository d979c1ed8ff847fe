-- Set dressing for the dock: orange sodium light against blue steel, on wet ground.
local dressing = require "levels.kits.dressing"
local prop, span, line, glow = dressing.prop, dressing.span, dressing.line, dressing.glow

local sodium, ice, rose = { 1, 0.36, 0.06 }, { 0.1, 0.6, 1 }, { 1, 0.05, 0.22 }
local yellow, white, rust = { 1, 0.55, 0.03 }, { 0.9, 0.9, 0.9 }, { 0.6, 0.1, 0.03 }
local navy, moss = { 0.04, 0.14, 0.4 }, { 0.05, 0.3, 0.2 }

local function make_container(at, z, color, facing)
  return prop("container", at, { 5.6, 2.4, 2.6 }, { z = z, color = color, facing = facing })
end

local function make_sign(at, on, z, text, color, size)
  return { "sign", at = at, on = on, z = z, text = text, color = color, size = size }
end

local function make_gantry(column, north, south, z)
  return {
    span("truss", { column, north }, { column, south }, 0.5, 1.3, { z = z, color = yellow }),
    prop("beam", { column, north }, { 0.5, 0.5, z - 4 }, { z = 5, color = yellow }),
    prop("beam", { column, south }, { 0.5, 0.5, z - 4 }, { z = 5, color = yellow }),
  }
end

local function make_quay()
  return {
    make_gantry(10, 11, 19, 6.6),
    { "lamp", at = { 9.8, 13 }, z = 6.4, facing = 230, pitch = -66, cone = 24, radius = 13,
      color = { 0.45, 0.75, 1 }, intensity = 3.2, beam = 1.3, fixture = "flood",
      breakable = false },
    make_sign({ 9, 19 }, "east", 4.3, "GATE", rose, 0.42),
    { "sign", at = { 8.2, 19 }, on = "south", shift = { 0, -0.3 }, z = 4.2, text = "HALCYON",
      color = ice, size = 0.6 },
    line({ 2.5, 14.1 }, { 9.4, 14.1 }, yellow),
    line({ 2.5, 15.9 }, { 9.4, 15.9 }, yellow),
    span("decal", { 9.1, 12 }, { 9.1, 18 }, 0.7, 0.01),
    span("wire", { 6, 10.5 }, { 7, 19.5 }, 0.035, 0.9, { z = 4.9 }),
    prop("fan", { 5.6, 11 }, { 0.3, 1.3, 1.3 }, { on = "north", z = 3.4, color = sodium }),
  }
end

local function make_skyline()
  return {
    prop("dish", { 25, 20 }, { 11, 11, 15 }, { z = 6, facing = 300 }),
    prop("mast", { 25, 12 }, { 2.4, 2.4, 20 }, { z = 6, color = rust }),
    prop("mast", { 5, 20 }, { 2, 2, 14 }, { z = 6, color = rust }),
    prop("tank", { 21, 9 }, { 5, 5, 5 }, { z = 6 }),
    prop("tank", { 17, 23 }, { 4, 4, 4 }, { z = 6 }),
  }
end

local function make_yard()
  return {
    make_gantry(18, 10, 23, 7.6),
    make_container({ 21, 13 }, 2.6, navy, 94),
    make_container({ 14, 19 }, 2.6, moss, 86),
    line({ 10.6, 14.1 }, { 24.4, 14.1 }, yellow),
    line({ 10.6, 15.9 }, { 24.4, 15.9 }, yellow),
    line({ 23, 11 }, { 23, 22 }, white),
    make_sign({ 22, 11 }, "north", 4.4, "BAY 7", rose, 0.7),
    glow({ 13, 21.6 }, 2.6, { 0.05, 1, 0.35 }, 0.25, 5),
    prop("box", { 24, 18.5 }, { 0.24, 4.4, 4 }, { on = "east", material = "shutter" }),
    prop("box", { 24, 12.5 }, { 0.24, 4.4, 4 }, { on = "east", material = "shutter" }),
  }
end

local function make_interior()
  return {
    prop("fan", { 12, 28 }, { 0.3, 1.5, 1.5 }, { on = "west", z = 0.9, color = moss }),
    prop("fan", { 37, 11.5 }, { 0.3, 2, 2 }, { on = "east", z = 3, color = ice }),
    prop("fan", { 37, 19.5 }, { 0.3, 2, 2 }, { on = "east", z = 3, color = ice }),
    glow({ 36.6, 11.5 }, 4, ice, 0.5, 6),
    glow({ 36.6, 19.5 }, 4, ice, 0.5, 6),
    span("duct", { 25.5, 11.6 }, { 37.5, 11.6 }, 0.8, 0.6, { z = 4.4 }),
    line({ 26, 14.2 }, { 37, 14.2 }, yellow),
    line({ 26, 16.8 }, { 37, 16.8 }, yellow),
    prop("picture", { 37, 2 }, { 0.08, 2.6, 1.3 }, { on = "north", z = 1.2, color = ice }),
    prop("picture", { 41, 5 }, { 0.08, 1.8, 1 }, { on = "east", z = 1.3, color = sodium }),
    prop("picture", { 15, 7 }, { 0.08, 1.2, 0.7 },
      { on = "north", z = 1.3, color = { 0, 0.2, 0.05 } }),
  }
end

---@param level table
return function(level)
  dressing.room(level, { 2, 11 }, { 24, 22 }, 6)
    :band("box", 0.14, 1.1, { material = "concrete" })
    :ribs { every = 3, width = 0.4 }
    :pipes { z = 5.6, colors = { rust }, sides = { "north", "south" } }
    :fittings { every = 4 }
  dressing.room(level, { 2, 2 }, { 11, 8 }):beams():pipes { z = 2.9 }:fittings()
  dressing.room(level, { 13, 3 }, { 19, 9 }):pipes():fittings()
  dressing.room(level, { 12, 24 }, { 33, 30 })
    :pipes { colors = { moss, rust, white } }
    :ribs()
    :fittings { every = 2 }
  dressing.room(level, { 26, 10 }, { 37, 21 }, 6)
    :band("box", 0.14, 1.1, { material = "concrete" })
    :ribs { color = rust, width = 0.4 }
    :beams { kind = "truss", depth = 0.9, color = rust }
    :fittings { every = 4 }
  dressing.room(level, { 29, 2 }, { 41, 8 }):fittings { every = 4 }
  dressing.add(level, { make_quay(), make_skyline(), make_yard(), make_interior() })
  return level
end
