-- ASCII art effect: selects a glyph per cell by luma, or by gradient direction at an edge.

-- A glyph is 5x7 dots; its cell adds one dot of spacing to the right and below.
local GLYPH_WIDTH, GLYPH_HEIGHT = 5, 7
local CELL_SIZE = sl.vec2(GLYPH_WIDTH + 1, GLYPH_HEIGHT + 1)

-- A float holds 24 bits exactly, so a glyph is a vec2: the first four rows and the last three.
local UPPER_ROWS = 4

local function parse_glyphs(bitmap_text)
  local glyphs, row = {}, 0
  for line in bitmap_text:gmatch("[^\n]+") do
    local half, index = row < UPPER_ROWS and 1 or 2, 0
    for dots in line:gmatch("%S+") do
      index = index + 1
      local bits = tonumber((dots:reverse():gsub(".", { ["."] = "0", ["#"] = "1" })), 2)
      glyphs[index] = glyphs[index] or { 0, 0 }
      glyphs[index][half] = glyphs[index][half] | bits << GLYPH_WIDTH * (row % UPPER_ROWS)
    end
    row = row + 1
  end
  for index, halves in ipairs(glyphs) do
    glyphs[index] = sl.vec2(halves[1], halves[2])
  end
  return glyphs
end

local RAMP = parse_glyphs [[
..... ..... ..... ..... ..#.. ..... ..... ..... ##..# .###. .#.#. .###.
..... ..... ..... ..#.. ..#.. ..#.. ..... ..... ##..# #...# .#.#. #...#
..... ..... ..#.. ..... ..#.. ..#.. ##### .###. ...#. #...# ##### #.###
..... ..... ..... ..... ..#.. ##### ..... #...# ..#.. .###. .#.#. #.#.#
..... ..... ..... ..#.. ..#.. ..#.. ##### #...# .#... #...# ##### #.###
..... ..... ..#.. ..#.. ..... ..#.. ..... #...# #..## #...# .#.#. #....
..... ..#.. ..... .#... ..#.. ..... ..... .###. #..## .###. .#.#. .####]]

local VERTICAL, HORIZONTAL, RISING, FALLING = table.unpack(parse_glyphs [[
..#.. ..... ....# #....
..#.. ..... ...#. .#...
..#.. ..... ...#. .#...
..#.. ##### ..#.. ..#..
..#.. ..... .#... ...#.
..#.. ..... .#... ...#.
..#.. ..... #.... ....#]])

local function select_tone_glyph(level)
  local glyph = RAMP[1]
  for index = 2, #RAMP do
    glyph = sl.select(sl.lt(level, (index - 1) / #RAMP), glyph, RAMP[index])
  end
  return glyph
end

-- Returns the line glyph that is perpendicular to the luma gradient.
local function select_edge_glyph(gradient)
  local magnitude = sl.abs(gradient)
  local glyph = sl.select(sl.gt(gradient.x * gradient.y, 0), RISING, FALLING)
  glyph = sl.select(sl.gt(magnitude.x, 2 * magnitude.y), VERTICAL, glyph)
  return sl.select(sl.gt(magnitude.y, 2 * magnitude.x), HORIZONTAL, glyph)
end

-- Returns 1 where the glyph's bit at coordinate `dot` is set, else 0.
local function has_dot(glyph, dot)
  local bits = sl.select(sl.lt(dot.y, UPPER_ROWS), glyph.x, glyph.y)
  local shift = sl.exp2(-sl.vec2(dot.x + 1, dot.y % UPPER_ROWS * GLYPH_WIDTH))
    * sl.lt(dot, sl.vec2(GLYPH_WIDTH, GLYPH_HEIGHT))
  return sl.step(0.5, sl.fract(bits * shift.x * shift.y))
end

-- Returns the cell's mean color and luma gradient, from four samples.
local function sample_cell(center, extent)
  local sum, gradient = 0, 0
  for y = -1, 1, 2 do
    for x = -1, 1, 2 do
      local color = sl.scene(center + extent * sl.vec2(x, y) * 0.3)
      sum, gradient = sum + color, gradient + sl.luma(color) * sl.vec2(x, y)
    end
  end
  return sum / 4, gradient / 2
end

fx.define("ascii", {
  help = "The image as characters on a terminal",
  params = {
    amount = { default = 1, min = 0, max = 1, help = "From the image to the text" },
    size = { default = 24, min = 8, max = 128, help = "Height of a line of text, in pixels" },
    color = { default = 1, min = 0, max = 1, help = "From one color of text to the image's" },
    tint = { type = "color", default = { 1, 1, 1 }, help = "Color that the text is seen through" },
    edges = { default = 0.5, min = 0, max = 1, help = "How readily strokes follow edges" },
    background = { default = 0.25, min = 0, max = 1, help = "Light behind the characters" },
  },
  shader = function(uv, p)
    -- dot_size is a whole number of pixels, so that glyphs are not resampled.
    local dot_size = sl.max(sl.round(p.size / CELL_SIZE.y * sl.size.y / 1080), 1)
    local extent = CELL_SIZE * dot_size / sl.size
    local cell = sl.floor(uv / extent)
    local mean, gradient = sample_cell((cell + 0.5) * extent, extent)

    -- sqrt(luma) assigns more glyphs to dark levels, where the eye is more sensitive.
    local luma = sl.luma(mean)
    local is_edge = sl.gt(sl.length(gradient) * p.edges, 0.04 + 0.2 * luma)
    local glyph = sl.select(is_edge, select_edge_glyph(gradient), select_tone_glyph(sl.sqrt(luma)))
    local is_lit = has_dot(glyph, sl.floor(uv * sl.size / dot_size) - cell * CELL_SIZE)

    -- A glyph covers a small fraction of its cell, so its color is scaled up to compensate.
    local color = sl.mix(luma, mean, p.color)
    local max_channel = sl.max(sl.max(color.r, color.g), color.b)
    color = color * p.tint
    local text = sl.select(is_lit, color / (0.12 + 0.88 * max_channel), color * p.background)
    return sl.mix(sl.scene(uv), text, p.amount)
  end,
})
