-- The default legend of map symbols. A level's own `legend` overrides its entries.
local legend = {
  ["#"] = { cell = "wall" },
  [" "] = { cell = "wall" }, -- the outside
  ["."] = { cell = "open" },
  [","] = { floor = "asphalt", ceiling = "sky" },
  ["+"] = { cell = "door" },
  ["="] = { cell = "window" },
  [":"] = { cell = "fence" },

  ["@"] = { "start" },
  X = { "exit" },
  C = { "core" },
  B = { "battery" },
  A = { "darts" },
  M = { "medkit" },

  D = { "drone" },
  L = { "lamp", group = "lights" },
  S = { "switch", group = "lights", label = "Switch the lights" },
  T = { "terminal" },
  V = { "camera" },
  J = { "jammer" },

  o = { "prop", kind = "crate" },
  ["*"] = { "steam" },
  ["%"] = { "smoke" },
  ["~"] = { "coolant" },
  ["!"] = { "cable", period = 3 },
}

-- Digits are empty floor cells, which routes and positions can refer to.
for digit = 0, 9 do
  legend[tostring(digit)] = {}
end

return legend
