/* Tests of the scripts' read policy. Commands run in HOME, which is not an allowed directory. */
#include "support/shell.h"
#include "support/suite.h"

#define LIST "nightglass list invert "
#define READ(path) "fx.add('lut', { file = " path " })"
#define SECRET "'../private/secret.cube'"
#define ALLOW "--allow-read private "

static void create_files(void) {
    scratch_write_file("private/secret.cube", "LUT_1D_SIZE 2\n0 0 0\n1 1 1\n");
    scratch_write_file("private/module.lua", "return 1");
    shell_run_checked(
        "mkdir -p look/.hidden look/sub && cp \"$ROOT\"/tests/frames/card.png private/ && "
        "for to in look/own.cube look/.own.cube look/.hidden/own.cube home.cube; do "
        "cp private/secret.cube $to; done && cp private/card.png look/ && "
        "ln -s ../private/secret.cube look/link.cube && ln -s ../private look/linked && "
        "ln -s ../private/module.lua look/module.lua && ln -s own.cube look/alias.cube");
}

static const struct {
    const char *code;
    bool is_in_private;
} denied_scripts[] = {
    {READ(SECRET), true},
    {READ("'link.cube'"), true},
    {READ("'linked/secret.cube'"), true},
    {"require 'module'", true},
    {"fx.preset('p', { { 'lut', file = " SECRET " } })", true},
    {"load([[" READ(SECRET) "]], '@-e')()", true},
    {READ("'../private/../look/own.cube'"), true},
    {READ("'../home.cube'"), false},
    {READ("'.own.cube'"), false},
    {READ("'.hidden/own.cube'"), false},
};

TEST_EACH(denial_does_not_reveal_whether_the_file_exists, G_N_ELEMENTS(denied_scripts)) {
    create_files();
    scratch_write_file("look/a.lua", denied_scripts[_i].code);
    shell_assert_error(LIST "--script look/a.lua", "--allow-read");
    ShellResult allowed = shell_run(LIST "--allow-read look/sub " ALLOW "--script look/a.lua");
    ck_assert_int_eq(allowed.status, denied_scripts[_i].is_in_private ? 0 : 2);
    const char *expected = shell_run(LIST "--script look/a.lua").err;
    shell_run_checked("rm -r private home.cube look/.own.cube look/.hidden");
    ck_assert_str_eq(shell_run(LIST "--script look/a.lua").err, expected);
}

TEST(allowed_directories_are_readable) {
    create_files();
    scratch_write_file("look/sub/part.lua", READ("'../alias.cube'"));
    scratch_write_file("look/a.lua", READ("'sub/../own.cube'") "require 'sub.part' require 'init'");
    shell_run_checked(LIST "--script look/a.lua");
    scratch_write_file("look/b.lua", READ(SECRET));
    shell_run_checked("cd private && " LIST "--script ../look/b.lua");
    shell_assert_error("cd / && " LIST "--script ~/look/b.lua", "--allow-read");
    scratch_write_file("c.lua", READ("'private/secret.cube'"));
    shell_run_checked(LIST "--script c.lua");
    scratch_write_file("look/d.lua", READ("'../.config/nightglass/own.cube'"));
    shell_run_checked("mkdir -p .config/nightglass && cp look/own.cube .config/nightglass && " LIST
                      "--script look/d.lua");
    shell_assert_error(LIST "--allow-read missing", "no such directory");
}

static const struct {
    const char *user_code, *script;
    int status;
} privilege_cases[] = {
    {READ("'private/secret.cube'"), "", 0},
    {READ("'priv\\97te/secret.cube'"), "", 0},
    {READ("'private/' .. 'secret' .. '.cube'"), "", 0},
    {READ("('private/%s.cube'):format('secret')"), "", 0},
    {"game.on('tick', function() " READ("'private/secret.cube'") " end)", "", 0},
    {"function add() " READ("'private/secret.cube'") " end", "add()", 0},
    {"function add(path) " READ("path") " end", "add('private/secret.cube')", 2},
    {"function add(name) " READ("'private/' .. name") " end", "return add('secret.cube')", 2},
    {"function add(name) " READ("'private/' .. name") " end", "coroutine.wrap(add)('secret.cube')",
     2},
    {"game.on('tick', function() " READ("path") " end)", "path = 'private/secret.cube'", 2},
    {"-- 'private/secret.cube'\ngame.on('tick', function() run() end)",
     "run = setmetatable({ 'lut', file = 'private/secret.cube' }, { __call = fx.add })", 2},
    {"", "game.on('tick', function() return " READ(SECRET) " end)", 2},
};

TEST_EACH(script_cannot_escalate_privileges_through_user_code, G_N_ELEMENTS(privilege_cases)) {
    create_files();
    scratch_write_file("look/a.lua", privilege_cases[_i].script);
    g_autofree char *code = g_shell_quote(privilege_cases[_i].user_code);
    /* With an empty script, the user's code also runs after the script has loaded. */
    bool is_script_empty = !privilege_cases[_i].script[0];
    ShellResult result = shell_run(LIST "%s -e %s --script look/a.lua",
                                   is_script_empty ? "--script look/a.lua" : "", code);
    ck_assert_msg(result.status == privilege_cases[_i].status, "%s", result.err);
    ck_assert(result.status == 0 || strstr(result.err, "--allow-read"));
}

TEST(files_in_the_configuration_directory_are_not_restricted) {
    create_files();
    scratch_write_file(".config/nightglass/presets/mine.lua",
                       "fx.preset('mine', { { 'lut', file = '../../../private/secret.cube' } })");
    scratch_write_file("look/a.lua", "");
    shell_run_checked(LIST "--script look/a.lua --preset mine");
}

static const char *const denied_fields[] = {
    "input = '../../private/card.png'",
    "i = '../../private/card.png'",
    "script = '../../private/module.lua'",
    "script = { '../module.lua' }",
    "preset = '../../private/module.lua'",
    "level = '../../private/module.lua'",
    "replay = '../../private/run.ngr'",
    "input = '../card.png', eval = [[" READ("'private/secret.cube'") "]]",
};

TEST_EACH(a_scenario_is_restricted, G_N_ELEMENTS(denied_fields)) {
    create_files();
    g_autofree char *code = g_strdup_printf("test.start { %s }", denied_fields[_i]);
    scratch_write_file("look/sub/a_test.lua", code);
    shell_assert_error("nightglass test look --report out", "--allow-read");
    shell_run_checked("grep -q 'failure.*--allow-read' out/junit.xml");
    ck_assert_int_lt(shell_run("nightglass test look " ALLOW).status, 2);
}

TEST(a_scenario_reads_its_parent_and_runs_only_lua_files) {
    create_files();
    scratch_write_file("look/db.conf", "password = 'hunter2'");
    scratch_write_file(
        "look/sub/a_test.lua",
        "test.start { input = '../card.png', eval = '' }\n"
        "assert(not pcall(test.start, { allow_read = '/' }))\n"
        "for _, option in ipairs { 'script', 'preset', 'level' } do\n"
        "for _, name in ipairs { '../db.conf', '../db.lua' } do\n"
        "local ok, cause = pcall(test.start, { [option] = name })\n"
        "assert(not ok and cause:find('end in .lua') and not password, cause) end end");
    shell_run_checked("ln -s db.conf look/db.lua && nightglass test look");
}

static const char *const denied_levels[][2] = {
    {"mkdir look/textures && ln -s ../../private/card.png look/textures/mine.png", "wall = 'mine'"},
    {"mkdir look/textures && ln -s ../../private/card.png look/textures/stars.png", ""},
    {"ln -s ../private look/sky", "sky = 'card'"},
    {"true", "next = '../private/module.lua'"},
    {"true", "darts = require 'module'"},
};

TEST_EACH(a_level_is_restricted, G_N_ELEMENTS(denied_levels)) {
    create_files();
    g_autofree char *level =
        g_strdup_printf("return { map = '###\\n#@#\\n###', %s }", denied_levels[_i][1]);
    scratch_write_file("look/level.lua", level);
    shell_run_checked("nightglass capture --size 64x64 -e '' --out private/card.png && %s",
                      denied_levels[_i][0]);
#define CAPTURE "nightglass capture --size 16x9 --out a.png --level look/level.lua "
    shell_assert_error(CAPTURE, "--allow-read");
    shell_run_checked(CAPTURE ALLOW);
}
