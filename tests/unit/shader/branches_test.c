/* Lua control flow that depends on a shader value is an error. */
#include "support/session_fixture.h"

static const char *define_shader(const char *body) {
    fixture_open_with_code("");
    g_autofree char *code =
        g_strdup_printf("fx.define('it', { params = { amount = {} }, shader = function(uv, p)\n%s\n"
                        "return sl.scene(uv) end })",
                        body);
    return fixture_try_code(code);
}

static const struct {
    const char *body;
    int line;
} branches[] = {
    {"if sl.floor(2 * uv.x) == 0 then return sl.vec3(0) end", 2},
    {"if sl.step(0.5, uv.x) then return sl.vec3(0) end", 2},
    {"if 3 ~= (sl.floor(uv.x)) then end", 2},
    {"if not sl.step(0.5, uv.x) then end", 2},
    {"if true and sl.step(0.5, uv.x) then end", 2},
    {"local level = sl.step(0.5, uv.x) and 1 or 0", 2},
    {"if uv.x == 0 then end", 2},
    {"if uv.x * 4 % 2 == 1 then end", 2},
    {"if p.amount == 0 then end", 2},
    {"while sl.floor(uv.x) == 0 do end", 2},
    {"local round = sl.floor\r\nif round(uv.x) == 0 then end", 3},
    {"local cell = sl.floor(uv.x) -- [[\n\nif cell == 1 then end", 4},
    {"local edge = sl.step(0.5, uv.x)\nif edge then end", 3},
    {"local cell = sl.floor(uv.x)\nlocal doubled = cell * 2\nif cell == 1 then end", 4},
    {"local function get_cell(x) return sl.floor(x) + 1 end\nif get_cell(uv.x) == 1 then end", 3},
    {"local function get_cell(x) return sl.floor(x) end\nif get_cell(uv.x) == 1 then end", 3},
    {"if sl.floor(\nuv.x) ==\n0 then end", 2},
};

TEST_EACH(branch_on_symbol_reports_line_and_suggests_select, G_N_ELEMENTS(branches)) {
    g_autofree char *expected =
        g_strdup_printf("code:%d: cannot branch*sl.select*", branches[_i].line);
    ASSERT_MATCHES(define_shader(branches[_i].body), expected);
}

static const char *const legal_bodies[] = {
    "local unused = sl.floor(2 * uv.x)",
    "sl.step(0.5, uv.x)",
    "local unused = sl.floor(uv.x) if 1 == 2 then end",
    "local unused = sl.floor(uv.x) if math.floor(1.5) == 1 then end",
    "local unused = sl.floor(uv.x) -- if unused == 0 then\nlocal text = 'if unused then'",
    "local unused = true and sl.floor(uv.x) or 0",
    "local unused = sl.floor(uv.x)\nif unused ~= nil and type(unused) == 'userdata' then end",
    "local n = sl.floor(uv.x)\nn = 1\nif n == 1 then end",
    "local sum\nfor i = 1, 3 do\nsum = sum and sum + sl.sin(uv.x * i) or sl.sin(uv.x) end",
    "local scale = sl.sin(uv.x)\nif scale then return sl.vec3(scale) end",
    "if sl.floor(2.5) == 2 then return sl.vec3(uv.x) end",
    "local n = 2 * 3 if n == 6 then return sl.scene(uv) * 2 end",
    "for i = 1, 2 do if i == 1 then local unused = uv.x end end",
};

TEST_EACH(unused_expressions_and_nil_checks_are_legal, G_N_ELEMENTS(legal_bodies)) {
    ck_assert_pstr_eq(define_shader(legal_bodies[_i]), nullptr);
}
