-- A level at the limits: 256x256 cells in 1,024 rooms, each with a lamp, a crate and a drone whose
-- round crosses the whole map.
local SIDE, ROOM = 256, 8

local function symbol(column, row)
  local x, y = (column - 1) % ROOM, (row - 1) % ROOM
  if column == 1 or row == 1 or column == SIDE or row == SIDE then
    return "#"
  elseif x == 0 or y == 0 then
    return (x == 4 or y == 4) and "+" or "#"
  end
  return ({ [18] = "o", [36] = "L", [42] = "*" })[y * ROOM + x] or "."
end

local rows = {}
for row = 1, SIDE do
  local symbols = {}
  for column = 1, SIDE do
    symbols[column] = symbol(column, row)
  end
  rows[row] = table.concat(symbols)
end

local things = {
  { "start", at = { 2, 2 } },
  { "core", at = { SIDE - 1, 2 } },
  { "exit", at = { SIDE - 1, SIDE - 1 } },
}
for row = 5, SIDE, ROOM do
  for column = 5, SIDE, ROOM do
    things[#things + 1] =
      { "drone", at = { column, row }, route = { { SIDE + 1 - column, SIDE + 1 - row } } }
  end
end

return { title = "The largest level", map = table.concat(rows, "\n"), things = things }
