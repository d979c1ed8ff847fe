-- CMYK halftone effect: each ink is a screen of dots whose area is that ink's coverage.

local MIN_PITCH = 4 -- output pixels, not scaled with the frame height
local SCREEN_ANGLE = math.rad(15)

-- A screen is the sum of two perpendicular cosines, in [-amplitude, amplitude]. The four lie at the
-- standard 15, 75, 0 and 45 degrees, which minimize moire. They are expanded into factors that
-- depend only on x or only on y, which the compiler hoists out of the pixel loop.
local function get_screens(phase, amplitude)
  local along, across = phase * math.cos(SCREEN_ANGLE), phase * math.sin(SCREEN_ANGLE)
  local half = amplitude / 2
  local even = sl.cos(along.x) * (sl.cos(across.y) * half)
    + sl.cos(across.x) * (sl.cos(along.y) * half)
  local odd = sl.sin(across.x) * (sl.sin(along.y) * half)
    - sl.sin(along.x) * (sl.sin(across.y) * half)
  local axis_aligned, diagonal = sl.cos(phase) * half, sl.cos(phase * 0.5 ^ 0.5)
  local black = diagonal.x * (diagonal.y * amplitude)
  return sl.vec4(even + odd, even - odd, axis_aligned.x + axis_aligned.y, black)
end

-- Returns the bias at which a screen leaves the fraction `light` of the paper uncovered. The curve
-- is fitted to hold that fraction to about one 8-bit level, for any width of the dots' soft edge.
local function get_bias(light, amplitude)
  local level = 2 * light - 1
  local slope = sl.abs(level) * (0.61 * amplitude - 0.45) + (0.39 * amplitude + 0.35)
  return level * (0.6 * level ^ 8 + slope) + 0.5
end

fx.define("halftone", {
  help = "Dots of cyan, magenta, yellow and black ink, as in a comic",
  params = {
    amount = { default = 1, min = 0, max = 1, help = "From the image to the print" },
    size = { default = 12, min = 4, max = 96, help = "Pixels from one dot to the next" },
    color = { default = 1, min = 0, max = 1, help = "From black ink alone to all four" },
    lift = { default = 0.5, min = 0, max = 1, help = "Opens up shadows, which ink would fill in" },
    paper = { type = "color", default = { 1, 0.97, 0.9 }, help = "Color of the paper" },
  },
  shader = function(uv, p)
    local pitch = sl.max(p.size * sl.size.y / 1080, MIN_PITCH)
    -- At this amplitude, the edge of a dot is about one pixel wide.
    local amplitude = pitch / 3

    -- Gray component replacement: black supplies the darkness common to all three channels.
    local scene = sl.scene(uv)
    local max_channel = sl.max(sl.max(scene.r, scene.g), sl.max(scene.b, 1e-4))
    local hue = scene * (p.color / max_channel) + (1 - p.color)
    local light = sl.mix(sl.luma(scene), max_channel, p.color)
    local uncovered = sl.vec4(hue, light * (1 + p.lift - light * p.lift))

    local phase = (uv - 0.5) * sl.size * (2 * math.pi / pitch)
    local inks = sl.clamp(get_bias(uncovered, amplitude) + get_screens(phase, amplitude), 0, 1)
    return sl.mix(scene, inks.rgb * inks.a * p.paper, p.amount)
  end,
})
