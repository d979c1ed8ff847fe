---@meta

---The API of scenarios (`*_test.lua`, run by `nightglass test`), besides `fx`, `key` and `game`.
test = {}

---The command line's options. Files are found beside the scenario, then in assets/.
---@class test.Options
---@field level? string A shipped level's name, or a level file
---@field input? string An image to use instead of the game
---@field replay? string Recorded input, which includes its level and seed
---@field script? string|string[] Run instead of the shipped init.lua
---@field eval? string|string[] Lua code to run after the scripts; `""` gives an empty stack
---@field preset? string A preset's name, or its file
---@field size? string Such as `"320x180"`; 1280x720 by default
---@field no_hud? boolean
---@field time? number Where the effect clock starts, in seconds
---@field fps? number|string The frame rate for passes with history; 60 by default
---@field skip? integer Frames to run first
---@field seed? integer
---@field threads? integer
---@field simd? "baseline"|"avx2"|"avx512"|"neon"

---@class test.Allowance
---@field tolerance? integer A pixel differs when a channel differs by more than this; 0 by default
---@field max_pixels? integer How many pixels may differ; 0 by default

---Starts a new game. A scenario can call this many times.
---@param options? test.Options
function test.start(options) end

---Renders the current frame and compares it with the golden image `name`. A difference fails the
---scenario, but does not stop it.
---@param name string
---@param allowance? test.Allowance
function test.frame(name, allowance) end

---Presses a key for one tick (1/60 s), through the real bindings.
---@param key string Such as `"N"`, `"Ctrl+F5"` or `"MouseRight"`
function test.press(key) end

---Holds a key for `seconds` of game time, then releases it.
---@param key string
---@param seconds number
function test.hold(key, seconds) end

---Presses a key until `test.up`. No time passes.
---@param key string
function test.down(key) end

---Releases a key. No time passes.
---@param key string
function test.up(key) end

---Turns the view as the mouse does. It takes two ticks.
---@param right number Degrees, from -180 to 180
---@param up? number Degrees
function test.look(right, up) end

---Advances game time, rounded to whole ticks.
---@param seconds number
function test.wait(seconds) end

---Advances time until the replay has ended.
function test.finish_replay() end

---Renders the current frame and reads one pixel; (0, 0) is the top left.
---@param x integer
---@param y integer
---@return integer red, integer green, integer blue # each from 0 to 255
function test.pixel(x, y) end
