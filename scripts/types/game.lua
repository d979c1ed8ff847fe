---@meta

---The game's state and events. Only the two exposures can be assigned.
---@class game: game.State
---@field exposure number Scales the scene's light before it is quantized to 8 bits; 0 to 1024
---@field exposure_scale number A multiplier of `exposure` for hooks; never saved
---@field picture boolean Whether the input is an image or a stream instead of the game
---@field calm boolean The setting that reduces flashes and shaking
game = {}

---@class game.Happening
---@field name game.Event
---@field strength number 0 to 1: a step's loudness, a hit's damage; otherwise 1
---@field x number Position of the event, in meters
---@field y number
---@field z number

---Calls `hook` on each `event`. `"tick"` fires 60 times a second and once before the first
---frame; `"start"` fires when a level starts and after a reload.
---@param event game.Event
---@param hook fun(event: game.Happening)
---@return function hook
---@overload fun(event: "tick", hook: fun(dt: number)): function
---@overload fun(event: "start", hook: fun()): function
function game.on(event, hook) end

---Removes a hook that `game.on` added.
---@param event game.Event|"tick"|"start"
---@param hook function
function game.off(event, hook) end

---Triggers an action for the next tick, as its key would.
---@param action game.Action
function game.act(action) end

---Shows a short message. `"Topic: text"` replaces an earlier one on the same topic.
---@param text string
function game.toast(text) end

---Shows a prompt instead of the level's own. An action in braces shows as its key: `"Press {torch}"`.
---@param text string
---@param seconds? number 4 by default
function game.prompt(text, seconds) end
