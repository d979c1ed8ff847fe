-- Golden frames of a short walk into the dock, with each vision tool.
test.start { level = "dock", size = "320x180", no_hud = true }
test.frame("start")

local x, y = game.x, game.y
test.press("F")
test.hold("W", 1.5)
assert(game.torch and (game.x - x) ^ 2 + (game.y - y) ^ 2 > 1, "expected to move over 1 m")
test.frame("torch")

test.press("F")
test.look(40, 10)
test.press("T")
test.wait(0.5)
assert(game.thermal)
test.frame("thermal")

test.press("N")
test.down("MouseRight")
test.wait(0.75)
assert(game.goggles and game.zoom > 1)
test.frame("scope")
