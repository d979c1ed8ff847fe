-- Set dressing: adds pipes, beams and fittings to rooms. None is solid, so no path changes.
--
--   local dressing = require "levels.kits.dressing"
--   local room = dressing.room(level, { 2, 2 }, { 9, 7 })
--   room:ribs():pipes():beams():fittings()
local dressing = {}

local CELL_SIZE = 2 -- meters
local STEEL = { 0.16, 0.18, 0.21 }
local DIRECTIONS = { north = { 0, -1 }, east = { 1, 0 }, south = { 0, 1 }, west = { -1, 0 } }
local SIDES = { "north", "east", "south", "west" }

local function merge_fields(defaults, fields)
  for name, value in pairs(fields or {}) do
    defaults[name] = value
  end
  return defaults
end

---Returns a decorative prop, which has no collision.
---@param kind string
---@param at number[] column and row
---@param size number[] length, width and height, in meters
---@param fields? table any other fields of a prop
function dressing.prop(kind, at, size, fields)
  return merge_fields({ "prop", kind = kind, at = at, size = size, solid = false }, fields)
end

---Returns a prop that extends between the positions `from` and `to`.
---@param kind string
---@param from number[]
---@param to number[]
---@param width number
---@param height number
---@param fields? table
function dressing.span(kind, from, to, width, height, fields)
  local dx, dy = to[1] - from[1], to[2] - from[2]
  local center = { from[1] + dx / 2, from[2] + dy / 2 }
  local size = { CELL_SIZE * math.sqrt(dx ^ 2 + dy ^ 2), width, height }
  local facing = math.deg(math.atan(dx, -dy)) % 360
  return dressing.prop(kind, center, size, merge_fields({ facing = facing }, fields))
end

---Returns a line decal on the floor.
---@param from number[]
---@param to number[]
---@param color number[]
---@param width? number
function dressing.line(from, to, color, width)
  return dressing.span("decal", from, to, width or 0.14, 0.01, { material = "worn", color = color })
end

---Returns a lamp with no fixture, which darts cannot break.
---@param at number[]
---@param z number
---@param color number[]|string
---@param intensity number
---@param radius number
---@param fields? table any other fields of a lamp
function dressing.glow(at, z, color, intensity, radius, fields)
  return merge_fields({ "lamp", at = at, z = z, color = color, intensity = intensity,
    radius = radius, fixture = "" }, fields)
end

---Appends entities, or nested lists of them, to `level.things`.
---@param level table
---@param things table
function dressing.add(level, things)
  level.things = level.things or {}
  table.insert(level.things, things)
end

-- Splits `map` into lists of symbols, without leading blank lines and the common indent.
local function parse_rows(map)
  local lines, indent = {}, math.huge
  for line in (map:gsub("^%s*\n", "") .. "\n"):gmatch("(.-)\r?\n") do
    lines[#lines + 1] = line
    indent = math.min(indent, line:find("%S") or indent)
  end
  local rows = {}
  for i, line in ipairs(lines) do
    rows[i] = {}
    for symbol in line:sub(indent):gmatch(utf8.charpattern) do
      table.insert(rows[i], symbol)
    end
  end
  return rows
end

-- Caches parse_rows, since all rooms of a level have the same map.
local rows_by_map = {}

---@class Room
local Room = {}
Room.__index = Room

---Returns the rectangle of cells between the corners `from` and `to`.
---@param level table with a `map`
---@param from number[] column and row
---@param to number[]
---@param height number? ceiling height, in meters
---@return Room
function dressing.room(level, from, to, height)
  if from[1] > to[1] or from[2] > to[2] then
    error("a room goes from its top left { column, row } to its bottom right", 2)
  end
  rows_by_map[level.map] = rows_by_map[level.map] or parse_rows(level.map)
  return setmetatable({ level = level, rows = rows_by_map[level.map], from = from, to = to,
    height = height or level.height or 3.2 }, Room)
end

function Room:symbol(column, row)
  return self.rows[row] and self.rows[row][column] or " "
end

function Room:is_wall(column, row)
  return self:symbol(column, row):find("[# ]") ~= nil
end

-- Returns each contiguous run of open cells that satisfy `predicate`, along rows or columns.
function Room:stretches(along_rows, predicate)
  local inner, outer, runs = along_rows and 1 or 2, along_rows and 2 or 1, {}
  for line = self.from[outer], self.to[outer] do
    local cells = {}
    for index = self.from[inner], self.to[inner] + 1 do
      local cell = { [inner] = index, [outer] = line }
      local is_open = index <= self.to[inner] and not self:is_wall(cell[1], cell[2])
      if is_open and predicate(cell[1], cell[2]) then
        cells[#cells + 1] = cell
      elseif #cells > 0 then
        runs[#runs + 1], cells = cells, {}
      end
    end
  end
  return runs
end

-- Calls `visit(side, cells)` for each straight wall segment on `sides`.
function Room:each_wall(sides, visit)
  for _, side in ipairs(sides or SIDES) do
    local step = DIRECTIONS[side]
    local function faces_wall(column, row)
      return self:is_wall(column + step[1], row + step[2])
        and not self:symbol(column, row):find("[+=:]")
    end
    for _, cells in ipairs(self:stretches(step[1] == 0, faces_wall)) do
      visit(side, cells)
    end
  end
  return self
end

-- Returns the endpoints of a run of cells, offset `gap` meters from the wall on `side`.
local function get_endpoints(cells, side, gap)
  local first, last, step = cells[1], cells[#cells], DIRECTIONS[side]
  local out, along = 0.5 - gap / CELL_SIZE, { math.abs(step[2]) / 2, math.abs(step[1]) / 2 }
  return { first[1] + out * step[1] - along[1], first[2] + out * step[2] - along[2] },
    { last[1] + out * step[1] + along[1], last[2] + out * step[2] + along[2] }
end

---Adds a prop along each wall segment.
---@param kind string
---@param depth number distance that it protrudes from the wall
---@param height number
---@param fields table the prop's fields, including `z`
---@param sides? string[]
function Room:band(kind, depth, height, fields, sides)
  return self:each_wall(sides, function(side, cells)
    if #cells > 1 then
      local from, to = get_endpoints(cells, side, depth / 2 + (kind == "pipe" and 0.08 or 0))
      dressing.add(self.level, dressing.span(kind, from, to, depth, height, fields))
    end
  end)
end

---Adds pipes under the ceiling, one below the other.
---@param options? { sides: string[]?, z: number?, colors: number[][]? }
function Room:pipes(options)
  options = options or {}
  local z = options.z or self.height - 0.2
  for i, color in ipairs(options.colors or { { 0.5, 0.06, 0.03 }, { 0.4, 0.45, 0.5 } }) do
    local width = i == 1 and 0.24 or 0.13
    z = z - width - 0.06
    self:band("pipe", width, width, { z = z, color = color }, options.sides)
  end
  return self
end

---@class MemberOptions
---@field every? integer spacing, in cells
---@field kind? string the prop kind
---@field color? number[]
---@field material? string
---@field width? number of a rib
---@field sides? string[] the walls that get ribs
---@field depth? number of a beam
---@field run? "east"|"south" the direction of beams

---Adds vertical ribs against the walls, on cell boundaries.
---@param options? MemberOptions
function Room:ribs(options)
  options = options or {}
  local size = { 0.2, options.width or 0.3, self.height }
  return self:each_wall(options.sides, function(side, cells)
    local axis = DIRECTIONS[side][1] == 0 and 1 or 2
    for i = 1, #cells - 1 do
      local at = { cells[i][1], cells[i][2] }
      if at[axis] % (options.every or 2) == 0 then
        at[axis] = at[axis] + 0.5
        dressing.add(self.level, dressing.prop(options.kind or "beam", at, size,
          { on = side, color = options.color or STEEL, material = options.material }))
      end
    end
  end)
end

---Adds beams under the ceiling, from wall to wall.
---@param options? MemberOptions
function Room:beams(options)
  options = options or {}
  local along_rows, depth = options.run == "east", options.depth or 0.28
  local side = along_rows and "south" or "east"
  local step = DIRECTIONS[side]
  local function has_beam(column, row)
    local line = along_rows and row or column
    return line % (options.every or 2) == 0 and not self:is_wall(column + step[1], row + step[2])
  end
  for _, cells in ipairs(self:stretches(along_rows, has_beam)) do
    local from, to = get_endpoints(cells, side, 0)
    dressing.add(self.level, dressing.span(options.kind or "beam", from, to, 0.2, depth,
      { z = self.height - depth, color = options.color or STEEL, material = options.material }))
  end
  return self
end

local function make_fitting(choice, at, side, height)
  local function prop(kind, size, z, color)
    return dressing.prop(kind, at, size, { on = side, z = z, color = color })
  end
  if choice == 0 then
    return { prop("cabinet", { 0.2, 0.6, 0.8 }, 1.05, { 0.3, 0.36, 0.36 }),
      prop("pipe", { 0.1, 0.05, height - 1.85 }, 1.85, STEEL) }
  elseif choice == 1 then
    return prop("vent", { 0.08, 0.9, 0.5 }, 2, { 0.5, 0.5, 0.5 })
  end
  return prop("pipe", { 0.26, 0.16, height }, 0, { 0.35, 0.38, 0.4 })
end

---Adds cabinets, vents and downpipes to walls beside empty cells, by a hash of the cell.
---@param options? { every: number?, sides: string[]? }
function Room:fittings(options)
  options = options or {}
  return self:each_wall(options.sides, function(side, cells)
    for _, cell in ipairs(cells) do
      local hash = (cell[1] * 7919 + cell[2] * 104729 + cell[1] * cell[2] * 31) % 1009
      if hash % (options.every or 3) == 0 and self:symbol(cell[1], cell[2]):find("[.,]") then
        dressing.add(self.level, make_fitting(hash // 7 % 3, cell, side, self.height))
      end
    end
  end)
end

return dressing
