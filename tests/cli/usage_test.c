/* End-to-end tests of option parsing, help, and the list and bench commands. */
#include "commands/option_table.h"
#include "support/shell.h"
#include "support/suite.h"

static const char *const commands[] = {"", "play", "capture", "compare", "test", "list", "bench"};

TEST_EACH(every_command_accepts_help_and_version, G_N_ELEMENTS(commands)) {
    ck_assert(g_str_has_prefix(shell_run_checked("nightglass %s --help", commands[_i]),
                               "Usage: nightglass"));
    ck_assert_str_eq(shell_run_checked("nightglass %s --version", commands[_i]),
                     "nightglass " NG_VERSION "\n");
}

TEST(help_command_equals_the_help_option) {
    shell_run_checked("cmp <(nightglass help) <(nightglass --help) && cmp <(nightglass help list) "
                      "<(nightglass list -h)");
}

static const char *const usage_errors[][2] = {
    {"captrue", "did you mean 'capture'"},
    {"capture", "needs --out"},
    {"capture --out", "'--out' needs a value"},
    {"capture --out a.png --framse 2", "did you mean '--frames'"},
    {"capture --out a.png --zebra", "unknown option '--zebra'\n"},
    {"capture --out missing/a.png --skip 2000000000", "missing/a.png: No such file"},
    {"capture --out a.png --input - --size 1x1 --skip 9 <<< 1234567",
     "skips all of standard input's 2 frames"},
    {"capture --out a.png --update", "another command"},
    {"capture --out a.png --no-hud=1", "takes no value"},
    {"capture --out a.png -q", "unknown option '-q'"},
    {"capture --out a.png extra", "unexpected argument 'extra'"},
    {"capture --out a.png --size 640", "--size '640'"},
    {"capture --out a.png --size 0x5", "--size '0x5'"},
    {"capture --out a.png --size 16385x1", "limit"},
    {"capture --out a.png --size 9000x9000", "limit"},
    {"capture --out a.png --size 99999999999999999999x99999999999", "limit"},
    {"capture --out a.png --fps 0", "--fps '0'"},
    {"capture --out a.png --fps 30/0", "--fps '30/0'"},
    {"capture --out a.png --fps 29,97", "--fps '29,97'"},
    {"capture --out a.png --time nan", "--time 'nan'"},
    {"capture --out a.png --frames 0", "--frames '0'"},
    {"capture --out a.png --frames 3", "one file cannot hold 3 frames"},
    {"capture --out a.png --seed -1", "--seed '-1'"},
    {"capture --out a.png --threads 257", "from 1 to 256"},
    {"capture --out a.png --simd mmx", "baseline, avx2"},
    {"capture --out a.png --input -", "needs --size"},
    {"capture --out a.png --input b.png --level dock", "cannot be combined with --level"},
    {"capture --out a.png --input missing.png", "missing.png: No such file"},
    {"capture --out a.jpg", "writes .png files"},
    {"capture --out .", "is a directory"},
    {"capture --out %d-%d.png", "one number"},
    {"compare a.png", "too few arguments"},
    {"list nightvision", "did you mean 'night_vision'"},
    {"list > /dev/full", "standard output: No space"},
};

TEST(usage_errors_are_reported_and_write_no_file) {
    for (size_t i = 0; i < G_N_ELEMENTS(usage_errors); i++) {
        g_autofree char *command = g_strconcat("nightglass ", usage_errors[i][0], nullptr);
        shell_assert_error(command, usage_errors[i][1]);
    }
    ck_assert_str_eq(shell_run_checked("ls -A"), "");
}

TEST(every_option_is_documented) {
    const char *reference = shell_run_checked("cat \"$ROOT/docs/commands.md\"");
    const char *manual = shell_run_checked("tr -d '\\\\' < \"$ROOT/packaging/nightglass.6\"");
    for (const OptionSpec *option = option_table; option->name; option++) {
        g_autofree char *flag = g_strconcat("--", option->name, nullptr);
        ck_assert_msg(strstr(reference, flag) && strstr(manual, flag), "%s", flag);
    }
}

TEST(list_describes_built_in_and_scripted_effects) {
    ck_assert(strstr(shell_run_checked("nightglass list"), "\nfilm_grain "));
    ck_assert(strstr(shell_run_checked("nightglass list film_grain"), "amount = 0.15"));
    const char *json = shell_run_checked("nightglass list night_vision --json");
    ck_assert(strstr(json,
                     "{\"name\": \"amplify\", \"type\": \"number\", \"default\": 4, \"min\": 1, "
                     "\"max\": 32, \"choices\": [], \"help\": \""));
    ck_assert(strstr(json, "\"type\": \"color\", \"default\": [0.1, 0.95, 0.2]"));
    ck_assert(strstr(json, "\"type\": \"file\", \"default\": \"binoculars\", \"min\": null"));
    scratch_write_file("own.lua", "fx.define('own', { help = 'a \"b\"\\n\\\\', "
                                  "shader = function(uv) return sl.scene(uv) end })\n"
                                  "fx.preset('own look', { { 'own' } })");
    ck_assert_str_eq(
        shell_run_checked("nightglass list own --json --script own.lua"),
        "[\n  {\"name\": \"own\", \"help\": \"a \\\"b\\\"\\u000a\\\\\", \"params\": []}\n]\n");
    ck_assert(
        strstr(shell_run_checked("nightglass list --presets --script own.lua"), "own look\n"));
}

TEST(bench_times_the_scene_each_enabled_pass_and_the_frame) {
    const char *command =
        "nightglass bench --size 64x36 --frames 5 -e 'fx.add(\"invert\") "
        "fx.add(\"invert\", {name = \"again\"}) fx.add(\"trails\", {enabled = false})'";
    const char *table = shell_run_checked("%s", command),
               *json = shell_run_checked("%s --json", command);
    ck_assert(g_regex_match_simple("5 frames(?s).*\nscene .*\n  invert .*\n  again .*\nframe ",
                                   table, 0, 0));
    ck_assert(strstr(json, "{\"name\": \"again\", \"effect\": \"invert\", \"median_ms\": "));
    ck_assert(strstr(json, "\"frame\": {\"median_ms\": "));
    ck_assert(!strstr(json, "trails"));
}

TEST(a_single_valued_option_cannot_have_two_values) {
    shell_assert_error("nightglass capture --out a.png --input a.png -i b.png",
                       "'--input' takes one value, but was given 'a.png' and 'b.png'");
    shell_assert_error("nightglass capture --out a.png --out b.png", "'--out' takes one value");
    shell_assert_error("nightglass list --preset noir --preset vhs", "'--preset' takes one value");
    shell_run_checked(
        "nightglass list --json --json --preset noir --preset noir -e 'a = 1' -e 'b = 2'");
}
