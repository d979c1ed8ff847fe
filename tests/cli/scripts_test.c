/* End-to-end tests of valid and malicious scripts. */
#include "support/shell.h"
#include "support/suite.h"

#define CAPTURE "nightglass capture --input \"$ROOT\"/tests/frames/card.png "

static const char *hash_frame(const char *options) {
    return shell_run_checked(CAPTURE "--out - %s | cksum", options);
}

TEST(scripts_replace_the_default_script_and_run_in_order) {
    scratch_write_file("my look/init.lua",
                       "\xef\xbb\xbfprint(#fx.passes())\r\nrequire 'init'\r\n\tn = 1");
    ShellResult result = shell_run(CAPTURE "--script 'my look/init.lua' --out a.png "
                                           "-e 'print(n, #fx.passes() > 0)'");
    ck_assert_str_eq(result.err, "0\n1\ttrue\n");
    ck_assert_str_eq(result.out, "");
}

TEST(default_script_disables_every_pass_for_an_input_image) {
    ck_assert_str_eq(hash_frame(""), hash_frame("-e ''"));
    ck_assert_str_ne(hash_frame("--preset goggles"), hash_frame(""));
}

TEST(preset_is_selected_by_name_or_path) {
    scratch_write_file("p.lua", "fx.preset('negative', { { 'invert' } })");
    scratch_write_file("empty.lua", "");
    ck_assert_str_eq(hash_frame("--preset p.lua"), hash_frame("-e 'fx.add \"invert\"'"));
    ck_assert_str_eq(hash_frame("--preset p.lua"), hash_frame("--script p.lua --preset negative"));
    shell_assert_error(CAPTURE "--out a.png --preset gogles", "did you mean 'goggles'");
    shell_assert_error(CAPTURE "--out a.png --preset gone.lua", "gone.lua: No such file");
    shell_assert_error(CAPTURE "--out a.png --preset empty.lua", "empty.lua: defines no preset");
}

TEST(capture_and_test_ignore_the_user_configuration) {
    scratch_write_file(".config/nightglass/init.lua", "error('read')");
    scratch_write_file(".config/nightglass/presets/mine.lua", "error('read')");
    scratch_write_file("a_test.lua",
                       "assert(not pcall(test.start, { preset = 'mine' }))"
                       "assert(not select(2, pcall(test.start, { preset = 'mine' })):find 'read')");
    shell_run_checked(CAPTURE "--out a.png --preset goggles && nightglass test a_test.lua");
    shell_assert_error(CAPTURE "--out a.png --preset mine", "mine.lua:1: read");
}

TEST(failing_hook_produces_no_output) {
    scratch_write_file("bad.lua", "game.on('tick', function()\n  fx.get('nothing')\nend)");
    shell_assert_error(CAPTURE "--script bad.lua --out a.png", "bad.lua:2: unknown pass 'nothing'");
    shell_run_checked("test ! -e a.png");
}

TEST(bytecode_is_rejected) {
    scratch_write_file("compiled.lua", "\033LuaT");
    shell_assert_error(CAPTURE "--script compiled.lua --out a.png",
                       "compiled.lua:1: this is a binary");
    shell_assert_error(CAPTURE "-e 'require \"compiled\"' --out a.png",
                       "compiled.lua:1: this is a binary");
}

TEST(timeout_in_a_c_function_reports_the_line) {
    scratch_write_file("slow.lua",
                       "game.on('tick', function() ('a'):rep(99):find(('a*'):rep(30) .. 'b') end)");
    shell_assert_error(CAPTURE "--script slow.lua --out a.png",
                       "slow.lua:1: the script ran past its time limit");
}

TEST(common_errors_include_a_hint) {
    static const char *const cases[][2] = {
        {"-e 'fx.add(“sepia”)'", "must be plain"}, {"-e look.lua", "--script a file"},
        {"-e 'fx.add(\"noir\")'", "is a preset"},  {"-e 'x = vec3(1)'", "sl.vec3"},
        {"-e 'sl.time()'", "take no ()"},          {"--script wide.lua", "UTF-16"},
        {"--level look.lua", "levels have no fx"}, {"-e 'x\u00a0= 1'", "no-break"},
    };
    shell_run_checked("echo 'require \"init\"' | tee look.lua | iconv -t UTF-16 > wide.lua");
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *command =
            g_strconcat("nightglass capture --out a.png ", cases[i][0], nullptr);
        shell_assert_error(command, cases[i][1]);
    }
}
