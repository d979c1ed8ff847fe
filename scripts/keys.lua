-- Default key bindings: movement, tools and the interface. Always loaded, before init.lua.
-- Binding a key again replaces its binding, so your own script can override any of these.

-- Binds each key in `names` to `target`. Prompts show the first name.
local function bind_all(bind, names, target, label)
  for _, name in ipairs(names) do
    bind(name, target, label)
  end
end

bind_all(key.hold, { "W", "Up" }, "forward")
bind_all(key.hold, { "S", "Down" }, "back")
bind_all(key.hold, { "A" }, "left")
bind_all(key.hold, { "D" }, "right")
bind_all(key.hold, { "Left" }, "turn_left")
bind_all(key.hold, { "Right" }, "turn_right")
bind_all(key.hold, { "PageUp" }, "look_up")
bind_all(key.hold, { "PageDown" }, "look_down")
bind_all(key.hold, { "Shift", "PadLeftShoulder" }, "sprint")
bind_all(key.hold, { "C", "PadB" }, "crouch")
bind_all(key.bind, { "E", "PadA" }, "use")

bind_all(key.bind, { "F", "PadX" }, "torch")
bind_all(key.bind, { "N", "PadY" }, "goggles", "Night vision (goggles)")
bind_all(key.bind, { "T", "PadRightShoulder" }, "thermal")
bind_all(key.hold, { "MouseRight", "Z", "PadLeftTrigger" }, "scope")
bind_all(key.bind, { "MouseLeft", "Space", "PadRightTrigger" }, "fire", "Fire a dart")

bind_all(key.bind, { "[", "PadLeft" }, function() fx.previous_preset(0.4) end, "Previous preset")
bind_all(key.bind, { "]", "PadRight" }, function() fx.next_preset(0.4) end, "Next preset")
key.bind("Tab", "panel", "Tuning panel")
key.hold("B", "compare", "Without effects (hold)")
key.bind("V", "split", "Split view")
key.bind("F7", "freeze", "Freeze the clock")
key.bind("F8", "step", "Step one frame")
key.bind("F3", "frame_time", "Frame time")
key.bind("F12", "screenshot", "Screenshot")

bind_all(key.bind, { "F1", "PadBack" }, "help", "This help")
bind_all(key.bind, { "Esc", "PadStart" }, "pause", "Pause")
bind_all(key.bind, { "F11", "Alt+Enter" }, "fullscreen", "Full screen")
key.bind("Ctrl+R", "restart", "Restart the level")
key.bind("Ctrl+Q", "quit", "Quit")
