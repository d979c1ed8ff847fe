-- Golden frames of the example shaders.
for _, name in ipairs { "sonar", "hot_colors", "frosted", "embers" } do
  local script = "../../docs/examples/" .. name .. ".lua"
  test.start { level = "gallery", size = "160x90", no_hud = true, script = script, fps = 20 }
  test.wait(1)
  test.frame(name)
end
