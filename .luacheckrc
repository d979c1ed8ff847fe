std = "lua54"
max_line_length = 100
globals = { "fx", "key", "game" }
read_globals = { "sl", "test" }
files["scripts/types"] = { globals = { "sl", "test" }, unused = false, max_line_length = false }
