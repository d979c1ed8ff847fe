-- A scenario that renders the README's screenshot and clip.
test.start { level = "dock", size = "1920x1080", no_hud = true }
test.look(0, 5)
test.frame("screenshot")

local FPS, frame_count = 15, 0
test.start { level = "dock", size = "640x360", fps = FPS }
test.wait(5)
test.down("C")
test.down("W")
for _, keys in ipairs { {}, { "G" }, { "G", "X" }, { "X", "N" }, {}, { "N" } } do
  for _, name in ipairs(keys) do
    test.press(name)
  end
  for _ = 1, FPS do
    test.wait(1 / FPS)
    frame_count = frame_count + 1
    test.frame(("clip%03d"):format(frame_count))
  end
end
