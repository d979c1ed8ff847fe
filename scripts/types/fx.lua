---@meta

---The stack of effect passes. `fx.add` and each effect's parameters are in generated.lua.
---@class fx
fx = {}

---`{ r, g, b }`, each from 0 to 1, or `"#rrggbb"`.
---@alias fx.Color number[]|string
---@alias fx.Easing "linear"|"ease_in"|"ease_out"|"ease_in_out"

---Fields that every pass accepts, besides its effect's parameters.
---@class fx.Values
---@field name? string For `fx.get`; the effect's name by default
---@field enabled? boolean
---@field mix? number Blends the pass with its input, from 0 to 1

---An instance of an effect. A number assigned to a field is clamped to its range.
---@class fx.Pass
---@field name string
---@field enabled boolean
---@field mix number Blends the pass with its input, from 0 to 1
---@field effect string The effect's name; read-only
---@field index integer? Its index in `fx.passes()`, or nil once removed; read-only
---@field scale fx.Scale Multipliers for hooks to set; the parameters stay unchanged
local Pass = {}

---A pass whose effect is not known statically.
---@class fx.AnyPass: fx.Pass
---@field [string] any

---Toggles `enabled`.
---@return boolean enabled
function Pass:toggle() end

---Assigns several fields.
---@param values table<string, any>
---@return self
function Pass:set(values) end

---Interpolates numbers, colors, vec2s and `mix` to `values`. Assigning a field stops its tween.
---@param values table<string, number|fx.Color>
---@param seconds number
---@param easing? fx.Easing `"linear"` by default
---@return self
function Pass:tween(values, seconds, easing) end

---@param index integer From 1; past the end means last
---@return self
function Pass:move(index) end

---@param other fx.Pass
---@return self
function Pass:move_before(other) end

---@param other fx.Pass
---@return self
function Pass:move_after(other) end

---Removes the pass from the stack. Its fields can still be set, to no effect.
function Pass:remove() end

---Clears the pass's history, such as trails.
function Pass:reset() end

---A multiplier for `mix` and for each number, color and vec2; initially 1, and never saved.
---@class fx.Scale
---@field [string] number
local Scale = {}

---@param factors table<string, number>
---@param seconds number
---@param easing? fx.Easing `"linear"` by default
---@return self
function Scale:tween(factors, seconds, easing) end

---The same as `pass.scale`, for an effect that has a parameter of that name.
---@param pass fx.Pass
---@return fx.Scale
function fx.scale(pass) end

---The first pass with this name. It is an error if there is none.
---@param name string
---@return fx.AnyPass
function fx.get(name) end

---The first pass with this name, or nil.
---@param name string
---@return fx.AnyPass?
function fx.find(name) end

---Every pass in execution order, the current preset's included.
---@return fx.AnyPass[]
function fx.passes() end

---The name of every effect.
---@return string[]
function fx.effects() end

---An effect's name and its values, as in `{ "film_grain", amount = 0.3 }`.
---@class fx.Entry: fx.Values
---@field [1] fx.Effect
---@field dormant? boolean In a preset: enabled only if the pass that it overrides is
---@field occurrence? integer In a preset: overrides the Nth pass of its name
---@field [string] any

---A list of passes. An entry with the `name` of an existing pass overrides that pass.
---@class fx.Preset
---@field [integer] fx.Entry
---@field exposure? number Overrides `game.exposure`
---@field help? string
---@field without? string[] Names of passes that do not run under this preset
---@field ordered? boolean Overrides also run in the order listed
---@field inherited? fx.Inherited
---@field version? integer The format of a saved preset: 1 or 2

---The values that a saved preset inherited from its scripts, as a list of passes.
---@class fx.Inherited
---@field [integer] fx.Entry
---@field scripts? string[] The IDs of those scripts
---@field image? boolean Whether the preset was saved over an image

---Creates an in-memory file from the data in `base64`. The extension of `name` selects its format.
---@param name string
---@param base64 string
---@return string file The value for a file parameter
function fx.embed_file(name, base64) end

---As `fx.define`, but it never conflicts with another effect of this name.
---@param name string
---@param definition sl.Definition
---@return string effect The name that passes use
function fx.embed_effect(name, definition) end

---Defines a preset, or replaces the one with this name.
---@param name string
---@param preset fx.Preset
function fx.preset(name, preset) end

---Fades from the current preset to another, or with nil to none.
---@param name string?
---@param seconds? number 0 by default
function fx.use(name, seconds) end

---Marks the position in the stack where presets run. Without it they run last.
function fx.preset_slot() end

---The name of every preset, in the order defined.
---@return string[]
function fx.presets() end

---@return string? name
function fx.current_preset() end

---Fades to the next preset, or after the last to none, and names it in a toast.
---@param seconds? number 0.3 by default
---@return string? name
function fx.next_preset(seconds) end

---@param seconds? number 0.3 by default
---@return string? name
function fx.previous_preset(seconds) end

---The passes that `fx.add_preset` added, in order and by their names in the preset.
---@class fx.Group
---@field [integer] fx.AnyPass
---@field [string] fx.AnyPass
---@field exposure number The preset's, or 1; it is not applied

---Adds a preset's passes as ordinary ones, named `"PRESET.PASS"`.
---@param name string
---@param values? fx.Values Assigned to each pass
---@return fx.Group
function fx.add_preset(name, values) end
