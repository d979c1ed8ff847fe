-- G, X and N through the shipped bindings: with an image as input, and in the game.
test.start { input = "card.png" }

local function sample_pixels()
  local levels = {}
  for x = 50, 110, 20 do
    levels[#levels + 1] = table.concat({ test.pixel(x, 50) }, " ")
  end
  return table.concat(levels, ", ")
end

local original = sample_pixels()
for _, name in ipairs { "G", "X", "N" } do
  test.press(name)
  test.wait(1)
  assert(sample_pixels() ~= original, name .. " did not change the sampled pixels")
  test.frame("picture " .. name)
  test.press(name)
  test.wait(1)
  assert(sample_pixels() == original, name .. " did not restore the sampled pixels")
end

test.start { level = "dock", size = "256x144" }
for _, name in ipairs { "G", "X", "N" } do
  test.press(name)
  test.wait(0.5)
  test.frame("dock " .. name)
end
assert(game.goggles and game.battery < 1)
