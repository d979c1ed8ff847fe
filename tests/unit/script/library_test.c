/* The sandbox's replacements for library functions, against Lua's own. */
#include "nightglass.h"
#include "script/sandbox/loader.h"
#include "script/sandbox/sandbox.h"
#include "support/suite.h"

#include <lualib.h>

/* Defines record(f, ...), which appends a call's results or its failure to the log. */
static const char prelude[] =
    "local log, state = {}, 12345\n"
    "local function pick_index(n) state = (state * 1103515245 + 12345) % (1 << 31)"
    "  return (state >> 8) % n + 1 end\n"
    "local function record(f, ...)\n"
    "  local results = table.pack(pcall(f, ...))\n"
    "  for i = 1, results[1] and results.n or 1 do\n"
    "    local value = results[i]\n"
    "    log[#log + 1] = type(value) == 'table' and 'table' or ('%q'):format(value) end\n"
    "  log[#log + 1] = '\\n' end\n"
    "local function join(parts, count) local text = ''\n"
    "  for _ = 1, count do text = text .. parts[pick_index(#parts)] end return text end\n";

static const char *const programs[] = {
    "local items = { 'a', 'b', '.', '%a', '%d', '%S', '%w', '%%', '%', '[ab]', '[^a]', '[a-c1]',"
    "  '[]]', '[%]-]', '[', ']', '(', ')', '(.)', '(a*)', '()', '*', '+', '-', '?', '^', '$',"
    "  '%1', '%2', '%0', '%b()', '%baa', '%b', '%f[%w]', '%f[^a]', '%f', '\\0', ' ' }\n"
    "local bytes = { 'a', 'a', 'b', 'c', '1', ' ', '(', ')', ']', '-', '^', '\\0', '\\200' }\n"
    "local templates = { '', 'x', '%0', '%1', '<%2>', '%%', '%', '%x', 7, { a = 1, b = false },"
    "  function(first, second) return second end, function() return {} end }\n"
    "local function collect(...) local all = {}\n"
    "  for a, b in string.gmatch(...) do all[#all + 1] = a .. '|' .. tostring(b) end\n"
    "  return table.concat(all, ',') end\n"
    "for _ = 1, 4000 do\n"
    "  local pattern, subject = join(items, pick_index(5) - 1), join(bytes, pick_index(9) - 1)\n"
    "  local start = pick_index(2) == 1 and pick_index(21) - 11 or nil\n"
    "  record(string.find, subject, pattern, start, pick_index(8) == 1)\n"
    "  record(string.match, subject, pattern, start)\n"
    "  record(collect, subject, pattern, start)\n"
    "  record(string.gsub, subject, pattern, templates[pick_index(#templates)], start) end\n",

    "local all = '' for byte = 0, 255 do all = all .. string.char(byte) end\n"
    "for letter in ('acdglpsuwxqACDGLPSUWXQ.'):gmatch('.') do\n"
    "  record(string.gsub, all, '%' .. letter, '') end\n"
    "for count = -1, 9 do record(string.rep, 'ab', count) record(string.rep, '', count, 'xyz')\n"
    "  record(string.rep, 'a', count, ', ') end\n",

    "for _ = 1, 500 do\n"
    "  local list = { 1, 2, 3, 4, 5 }\n"
    "  local view = pick_index(2) == 1 and list or setmetatable({},"
    "    { __index = list, __newindex = list, __len = function() return #list end })\n"
    "  record(table.concat, view, ',', pick_index(3), pick_index(7))\n"
    "  record(table.unpack, view, pick_index(3) - 1, pick_index(7))\n"
    "  record(table.insert, view, pick_index(8) - 1, 9)\n"
    "  record(table.remove, view, pick_index(8) - 1)\n"
    "  local target = ({ view, {}, false })[pick_index(3)] or nil\n"
    "  record(function() return"
    "    table.move(view, pick_index(3), pick_index(5), pick_index(4), target) == (target or view) "
    "end)\n"
    "  record(table.unpack, list, 1, 9) record(table.unpack, target or {}, 1, 9) end\n",

    "local pieces = { 'return ', 1, ' + x' }\n"
    "record(load(function() return table.remove(pieces, 1) end, 'n', 't', { x = 2 }))\n"
    "record(function() return (load(function() return {} end)) end)\n"
    "record(function() return (load('x = = 1')) end)\n"
    "local thread = coroutine.create(function(...) return coroutine.yield(...) end)\n"
    "record(coroutine.resume, thread, 1, nil) record(coroutine.resume, thread, 2, 3)\n"
    "record(coroutine.resume, coroutine.create(error), 4) record(coroutine.status, thread)\n",
};

TEST_EACH(a_replaced_function_gives_the_same_results_as_lua, G_N_ELEMENTS(programs)) {
    g_autofree char *code =
        g_strconcat(prelude, programs[_i], "return table.concat(log, ' ')", nullptr);
    lua_State *reference = luaL_newstate();
    luaL_openlibs(reference);
    ck_assert_msg(luaL_dostring(reference, code) == LUA_OK, "%s", lua_tostring(reference, -1));
    g_autoptr(Sandbox) sandbox = sandbox_create(1);
    ASSERT_OK(sandbox_run_text(sandbox, "code", code, SANDBOX_UNTRUSTED, 1, &error));
    const char *expected = lua_tostring(reference, -1);
    const char *actual = lua_tostring(sandbox_get_lua(sandbox), -1);
    size_t offset = 0;
    while (expected[offset] && expected[offset] == actual[offset])
        offset++;
    ck_assert_msg(expected[offset] == actual[offset], "at byte %zu: expected %.80s, got %.80s",
                  offset, expected + offset, actual + offset);
    ck_assert_uint_gt(offset, 40);
    lua_close(reference);
}
