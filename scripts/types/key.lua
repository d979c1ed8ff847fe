---@meta

---Keys, mouse buttons and gamepad buttons. Binding a key again replaces it.
key = {}

---A key's name in any case, with any of `Ctrl+`, `Alt+`, `Shift+` and `Super+` before it.
---@alias key.Chord key.Name|string

---On a press, calls the function, toggles the pass, or triggers the action or command.
---@param name key.Chord
---@param target fun()|fx.Pass|game.Action|key.Command
---@param label? string For the list of keys, and for the toast after a toggle
function key.bind(name, target, label) end

---As `key.bind`, while the key is down: the pass is enabled; the function gets press and release.
---@param name key.Chord
---@param target fun(down: boolean)|fx.Pass|game.Action|key.Command
---@param label? string
function key.hold(name, target, label) end

---@param name key.Chord
function key.unbind(name) end

---The first key with this action, command or label, on the device that was used last.
---@param action game.Action|key.Command|string
---@return string? name
function key.name_of(action) end
