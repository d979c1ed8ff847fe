-- Golden frames of the effects that read the depth, heat or glow plane.
for _, effect in ipairs { "fog", "depth_of_field", "thermal", "bloom" } do
  test.start { level = "gallery", size = "160x90", no_hud = true, eval = "" }
  fx.add(effect, effect == "depth_of_field" and { sigma = 30 } or {})
  test.frame(effect)
end
