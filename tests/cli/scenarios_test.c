/* End-to-end tests of nightglass test: scenarios, golden frames and reports. */
#include "support/shell.h"
#include "support/suite.h"

#define START "test.start { input = 'card.png', script = 'look.lua' }\n"

static void write_grain_script(const char *amount) {
    g_autofree char *script = g_strdup_printf(
        "local grain = fx.add('film_grain', { amount = %s }) key.bind('G', grain)", amount);
    scratch_write_file("ci/look.lua", script);
    shell_run_checked("cp \"$ROOT/tests/frames/card.png\" ci/");
}

static const char *run_failing_scenarios(const char *arguments) {
    ShellResult result = shell_run("nightglass test %s", arguments);
    ck_assert_msg(result.status == 1, "status %d: %s%s", result.status, result.out, result.err);
    return result.out;
}

static void assert_contains(const char *text, const char *substring) {
    ck_assert_msg(strstr(text, substring), "no \"%s\" in: %.2000s", substring, text);
}

TEST(goldens_are_written_only_with_update_and_compared_exactly) {
    write_grain_script("0.2");
    scratch_write_file("ci/a_test.lua",
                       START "test.frame('on') test.press('G')\n"
                             "assert(not fx.get('film_grain').enabled) test.frame('off')");
    assert_contains(run_failing_scenarios("ci"), "missing ci/a_test/off.png");
    shell_run_checked("test ! -e ci/a_test");
    assert_contains(shell_run_checked("nightglass test ci --update"), "created ci/a_test/on.png");
    shell_run_checked(
        "nightglass test --threads 3 --simd baseline && nightglass compare ci/card.png "
        "ci/a_test/off.png");

    write_grain_script("0.202");
    const char *out = run_failing_scenarios("ci");
    assert_contains(out, "differs ci/a_test/on.png");
    assert_contains(out, "nightglass test --update ci/a_test.lua");
    out = shell_run_checked("nightglass test --update ci/a_test.lua");
    assert_contains(out, "updated ci/a_test/on.png");
    assert_contains(out, "1 golden written");
}

TEST(frame_accepts_tolerance_and_max_pixels) {
    write_grain_script("0.2");
    scratch_write_file(
        "ci/a_test.lua",
        START "test.frame('a', { tolerance = 1 }) test.frame('b', { max_pixels = 14400 })");
    shell_run_checked("nightglass test --update");
    write_grain_script("0.202");
    shell_run_checked("nightglass test");
    write_grain_script("0.3");
    ck_assert(!strstr(run_failing_scenarios(""), "b.png"));
}

TEST(unused_goldens_are_listed_but_not_deleted) {
    write_grain_script("0.2");
    scratch_write_file("ci/a_test.lua", START "test.frame('kept') test.frame('dropped')");
    scratch_write_file("ci/b_test.lua", START "test.frame('orphan')");
    scratch_write_file("ci/c_test.lua", START "test.frame('unreached')");
    shell_run_checked("nightglass test ci/ --update && rm ci/b_test.lua");
    scratch_write_file("ci/a_test.lua", START "test.frame('kept')");
    scratch_write_file("ci/c_test.lua", "error('early')");
    const char *out = run_failing_scenarios("ci/ --update");
    assert_contains(out, "unused golden: ci/a_test/dropped.png");
    assert_contains(out, "unused golden: ci/b_test/orphan.png");
    ck_assert(!strstr(out, "kept") && !strstr(out, "unreached"));
    shell_run_checked("test -f ci/a_test/dropped.png");
}

static const char *const error_cases[][2] = {
    {"test.frame('a')", "call test.start first"},
    {"test.start { frames = 2 }", "option 'frames' belongs to another command"},
    {"test.start { levle = 'dock' }", "unknown option 'levle' (did you mean 'level'?)"},
    {"test.start { size = 'big' }", "size 'big': expected a size"},
    {"test.start { size = {} }", "test.start: size cannot be a table"},
    {"test.start { 'dock' }", "test.start takes named options"},
    {"test.start { input = 'gone.png' }", "gone.png"},
    {START "assert(1 > 2, 'custom message')", "custom message"},
    {START "test.press('Entr')", "did you mean 'Enter'"},
    {START "test.wait(-1)", "expected from 0 to 14400 seconds"},
    {START "test.wait(1) test.wait(14400)", "limit of 4 hours"},
    {"test.start { input = 'card.png', skip = 2000000000 }", "limit of 4 hours"},
    {"test.start { input = 'card.png', i = 'look.lua' }", "takes one value"},
    {"local all = {} for i = 1, 257 do all[i] = '' end test.start { eval = all }",
     "limit of 256 scripts"},
    {START "test.wait(0/0)", "expected from 0 to 14400 seconds"},
    {START "test.frame('a', { tolerence = 1 })", "did you mean 'tolerance'"},
    {START "test.frame('a', { tolerance = -1 })", "tolerance must be a whole number"},
    {START "test.frame('a') test.frame('a')", "used twice"},
    {START "test.pixel(160, 0)", "outside the 160x90 frame"},
    {START "test.finish_replay()", "given no replay"},
    {START "game.on('tick', function() test.start {} end) test.wait(1)",
     "a hook or a key's function cannot"},
    {"", "never calls test.start"},
    {"-- to do\nlocal function unused() test.start {} end", "never calls test.start"},
    {"this is not Lua", "syntax error"},
};

TEST(each_error_is_reported_and_aborts_only_its_scenario) {
    write_grain_script("0.2");
    for (size_t i = 0; i < G_N_ELEMENTS(error_cases); i++) {
        g_autofree char *name = g_strdup_printf("ci/%zu_test.lua", i);
        scratch_write_file(name, error_cases[i][0]);
    }
    scratch_write_file("ci/z/last_test.lua", "test.start { input = '../card.png', eval = '' }");
    const char *out = run_failing_scenarios("ci");
    for (size_t i = 0; i < G_N_ELEMENTS(error_cases); i++) {
        g_autofree char *escaped_message = g_regex_escape_string(error_cases[i][1], -1);
        g_autofree char *line = g_strdup_printf("ci/%zu_test.lua:[12]: .*%s", i, escaped_message);
        ck_assert_msg(g_regex_match_simple(line, out, 0, 0), "no \"%s\" in: %.3000s", line, out);
    }
    assert_contains(out, "ok    ci/z/last_test.lua");
}

TEST(bad_paths_and_unwritable_goldens_are_status_2) {
    write_grain_script("0.2");
    shell_assert_error("nightglass test ci", "no scenarios");
    shell_assert_error("nightglass test gone_test.lua", "gone_test.lua: No such file");
    scratch_write_file("ci/a_test.lua", START "pcall(test.frame, 'a')");
    shell_assert_error("ulimit -f 1; nightglass test --update", "a.png: File too large");
    scratch_write_file("protected", "kept");
    shell_assert_error("ln -s ../../protected ci/a_test/a.png; nightglass test --update",
                       "symbolic link");
    shell_assert_error(
        "rm -r ci/a_test; ln -s .. ci/a_test; nightglass test --update ci/a_test.lua",
        "symbolic link");
}

TEST(scenario_frames_equal_capture_frames) {
    scratch_write_file("look.lua", "fx.add('night_vision') fx.add('trails')");
    scratch_write_file(
        "a_test.lua",
        "test.start { script = 'look.lua', size = '64x36', time = 1.5, seed = 7, no_hud = true }\n"
        "test.frame('0') test.wait(0.1) test.frame('6') test.wait(0.2) test.frame('18')\n"
        "test.start { script = 'look.lua', size = '64x36', fps = 24, skip = 5 }\n"
        "test.frame('slow') print(test.pixel(20, 18))");
    shell_run_checked(
        "nightglass test --update && shot='nightglass capture --script look.lua --size 64x36' && "
        "$shot --time 1.5 --seed 7 --no-hud --frames 19 --out %%d.png && $shot --fps 24 --skip 5 "
        "--out slow.png && "
        "for name in 0 6 18 slow; do nightglass compare $name.png a_test/$name.png || exit 1; "
        "done");
}

TEST(scenarios_are_isolated) {
    scratch_write_file("a_test.lua",
                       "test.start { size = '96x54', seed = 2 } test.press('F') test.hold('W', 3)\n"
                       "test.frame('far') leaked_global = true");
    scratch_write_file(
        "b_test.lua",
        "assert(not leaked_global) test.start { size = '64x36' } test.frame('start')");
    shell_run_checked(
        "nightglass test --update a_test.lua b_test.lua && nightglass test b_test.lua a_test.lua");
}

TEST(pixels_can_be_asserted_on) {
    write_grain_script("0.2");
    scratch_write_file("ci/a_test.lua",
                       "test.start { input = 'card.png', eval = [[fx.add('night_vision', "
                       "{ tint = { 0, 1, 0 }, mask = 'none' })]] }\n"
                       "local r, g, b = test.pixel(80, 45) assert(r == 0 and g > 0 and b == 0)");
    shell_run_checked("nightglass test");
}

TEST(user_configuration_directory_is_not_read) {
    write_grain_script("0.2");
    scratch_write_file(".config/nightglass/init.lua", "error('read')");
    scratch_write_file(".config/nightglass/presets/mine.lua",
                       "fx.preset('mine', { { 'invert' } })");
    scratch_write_file("ci/a_test.lua",
                       "assert(not pcall(test.start, { input = 'card.png', preset = 'mine' }))\n"
                       "test.start { input = 'card.png' }");
    shell_run_checked("nightglass test");
}

TEST(reports_list_failures_first_and_escape_names) {
    write_grain_script("0.2");
    scratch_write_file("ci/a_test.lua", START "test.press('G') test.frame('fine')");
    scratch_write_file("ci/b <i>'&_test.lua", START "test.frame('../<script>x</script>')");
    shell_run_checked("nightglass test --update && test -f ci/b*_test/%%2E.%%2F*.png");
    scratch_write_file("ci/c_test.lua", "error('<b>\"\\1\\255')");
    write_grain_script("0.3");
    run_failing_scenarios("--report out/deep");

    const char *page = shell_run_checked("cat out/deep/index.html"),
               *junit = shell_run_checked("cat out/deep/junit.xml");
    assert_contains(page, "2 of 3 scenarios failed");
    assert_contains(page, "../&lt;script&gt;x&lt;/script&gt;");
    assert_contains(page, "alt=\"Difference\" src=\"data:image/png;base64,");
    assert_contains(page, "nightglass test --update &apos;ci/b &lt;i&gt;");
    ck_assert(!strstr(page, "<i>") && !strstr(page, "<b>") && !strstr(page, "http:") &&
              !strstr(page, "https:"));
    ck_assert(strstr(page, "c_test.lua") < strstr(page, "a_test.lua"));
    assert_contains(junit, "tests=\"3\" failures=\"2\"");
    assert_contains(junit, "&lt;b&gt;&quot;\uFFFD\uFFFD");
    GMarkupParseContext *xml = g_markup_parse_context_new(&(GMarkupParser){}, 0, nullptr, nullptr);
    ck_assert(g_markup_parse_context_parse(xml, junit, -1, nullptr) &&
              g_markup_parse_context_end_parse(xml, nullptr));
    g_markup_parse_context_free(xml);
}

TEST(aborted_run_removes_the_previous_report) {
    write_grain_script("0.2");
    scratch_write_file("ci/a_test.lua", START);
    shell_run_checked("nightglass test --report out && test -s out/junit.xml -a -s out/index.html");
    shell_assert_error("nightglass test gone --report out", "gone");
    ck_assert_str_eq(shell_run_checked("ls -A out"), "");

    shell_run_checked("nightglass test --report out");
    scratch_write_file("ci/a_test.lua", START "print('started') while true do test.start {} end");
    shell_run_checked(
        "mkfifo log; nightglass test --report out 2> log & read -r _ < log; kill -KILL $!; "
        "wait; true");
    ck_assert_str_eq(shell_run_checked("ls -A out"), "");
}

TEST(busy_loop_times_out_and_names_the_scenario) {
    write_grain_script("0.2");
    scratch_write_file("ci/a_test.lua", START "while test.pixel(0, 0) < 256 do end");
    assert_contains(run_failing_scenarios("--report out"),
                    "ci/a_test.lua:2: the script ran past its time limit");
    shell_run_checked("grep -q 'failures=\"1\"' out/junit.xml");
}

TEST(pixel_reflects_each_state_change) {
    write_grain_script("0.2");
    scratch_write_file(
        "ci/a_test.lua",
        "test.start { input = 'card.png', eval = '' }\n"
        "local red = test.pixel(9, 9) local pass = fx.add('invert') key.bind('I', pass)\n"
        "assert(test.pixel(9, 9) == 255 - red) pass.mix = 0\n"
        "assert(test.pixel(9, 9) == red) pass:tween({ mix = 1 }, 0.1)\n"
        "assert(test.pixel(9, 9) == red) test.wait(0.2)\n"
        "assert(test.pixel(9, 9) == 255 - red) test.down('I')\n"
        "assert(test.pixel(9, 9) == red)");
    shell_run_checked("nightglass test");
}
