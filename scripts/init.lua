-- The default effect stack: passes that run from top to bottom, and a tick hook that drives them
-- from game state. Saving this file while the game runs reloads it.
--
-- The parameters and each pass's `enabled` are yours to edit. The hook sets only `pass.scale`,
-- whose factors multiply the parameters. A pass that is scaled to 0 is skipped.

-- These read the depth, glow and heat planes, so they precede every pass that warps the frame.
local fog = fx.add("fog", { density = 0.12, color = "#1c2529" })
local focus = fx.add("depth_of_field", { sigma = 5, focus = 1 })
local bloom = fx.add("bloom", { intensity = 0.9, threshold = 0.55, radius = 40 })
local thermal = fx.add_preset("thermal") -- presets/thermal.lua
local goggles = fx.add_preset("goggles") -- presets/goggles.lua
thermal.film_grain:remove() -- the last pass adds the grain for every view
goggles.film_grain:remove()

fx.preset_slot() -- the preset selected with [ and ] runs here

local steam = fx.add("wiggle", { amount = 0.005, frequency = 22, speed = 3 })
local sprint = fx.add("radial_blur", { amount = 0.04, samples = 6 })
local blast = fx.add("shockwave", { amount = 0.05, radius = 1.1, width = 0.2 })
local fringes = fx.add("chromatic_aberration", { amount = 0.03 })
local glitch = fx.add("glitch", { amount = 0.35 })
local pain = fx.add("vignette", { name = "pain", amount = 0.7, color = "#700404" })
local jammer = fx.add("noise_distortion", { name = "jammer", amount = 0.03 })
local distortion = fx.add("noise_distortion", { enabled = false })
local monitor = {
  fx.add("color_grade", { name = "monitor", saturation = 0.3, gain = { 0.4, 1, 1 } }),
  fx.add("crt", { lines = 160, grille = 0.1 }),
}
local eyepiece = fx.add("mask", { name = "eyepiece", mask = "scope" })
local grain = fx.add("film_grain", { amount = 0.07 })

key.bind("G", grain, "Film grain")
key.bind("X", distortion, "Noise distortion")

local function set_enabled(passes, on)
  for _, pass in ipairs(passes) do
    pass.enabled = on
  end
end

-- keys.lua binds N and T to game actions; the game emits an event when a tool is toggled.
local function bind_tool_event(event, passes, on, toast)
  game.on(event, function()
    game.toast(toast)
    if game.picture then
      set_enabled(passes, on)
    end
  end)
end

bind_tool_event("goggles_on", goggles, true, "Night vision: on")
bind_tool_event("goggles_off", goggles, false, "Night vision: off")
bind_tool_event("thermal_on", thermal, true, "Thermal: on")
bind_tool_event("thermal_off", thermal, false, "Thermal: off")

-- With an image as input there is no game state, and every pass starts disabled.
if game.picture then
  set_enabled(fx.passes(), false)
  return
end

local function set_visible(passes, is_visible)
  for _, pass in ipairs(passes) do
    pass.scale.mix = is_visible and 1 or 0
  end
end

-- These presets contain a tool's passes already, so the tool must not run them again.
local tool_by_preset = { goggles = "goggles", ["white phosphor"] = "goggles", thermal = "thermal" }

game.on("tick", function()
  local strength = game.calm and 0.25 or 1 -- the setting that reduces flashes and shaking
  local preset = tool_by_preset[fx.current_preset()]
  local night = game.goggles and preset ~= "goggles" and not game.terminal
  local heat = game.thermal and preset ~= "thermal" and not game.terminal

  set_visible(goggles, night)
  set_visible(thermal, heat)
  set_visible(monitor, game.terminal)
  bloom.scale.mix = (night or heat) and 0 or 1
  eyepiece.scale.mix = game.scope
  focus.scale.mix = game.scope
  focus.scale.focus = game.focus

  -- The goggles raise the exposure, so a floodlight saturates them. Grain rises with discharge.
  local gain = night and goggles.exposure or game.terminal and 3 or 1
  game.exposure_scale = gain * (game.goggles and 1 + 5 * game.glare * strength or 1)
  local discharge = (game.goggles or game.thermal) and (1 - game.battery) ^ 2 or 0
  grain.scale.amount = 1 + 4 * discharge
  goggles.auto_gain.scale.noise = 1 + 2 * discharge

  fog.scale.density = game.thermal and 0 or math.max(game.steam, game.smoke, game.coolant / 2)
  steam.scale.amount = math.max(game.steam, game.coolant) * strength
  jammer.scale.amount = game.jammer * math.sqrt(strength)
  sprint.scale.amount = game.sprint * strength

  local hit_strength = game.hurt * strength
  blast.scale.radius = 1 - game.hurt
  blast.scale.amount = hit_strength
  fringes.scale.amount = hit_strength
  glitch.scale.amount = game.calm and 0 or hit_strength ^ 2
  pain.scale.amount = math.max(hit_strength, 1 - 2.5 * game.health)
end)
