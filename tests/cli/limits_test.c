/* Tests resource limits and malicious scripts, under memory and CPU time ulimits. */
#include "support/shell.h"
#include "support/suite.h"

#define CAPTURE "nightglass capture --threads 1 --out never.png "
#define SCRIPT(code) CAPTURE "--input \"$ROOT\"/tests/frames/card.png -e '" code "'"

static const struct {
    const char *command, *message;
    int mebibytes;
} cases[] = {
    {CAPTURE "--size 16385x1", "16384 pixels a side", 100},
    {CAPTURE "--size 9000x9000", "64 megapixels", 100},
    {"printf 'P6 60000 60000 255 ' > huge.ppm; " CAPTURE "--input huge.ppm", "limit", 400},
    {SCRIPT("while true do fx.add(\"invert\") end"), "limit of 256 passes", 100},
    {SCRIPT("local s = \"x\" while true do s = s:rep(64) end"), "256 MiB", 400},
    {SCRIPT("local s = (\"x\"):rep(1 << 30)"), "256 MiB", 100},
    {SCRIPT("while true do pcall(function() while true do end end) end"), "2 s", 100},
    {SCRIPT("game.on(\"tick\", function() while true do end end)"), "2 s", 100},
    {SCRIPT("(\"a\"):rep(999):find((\"a-\"):rep(9) .. \"b\")"), "2 s", 100},
    {SCRIPT("local function f() return 1 + f() end f()"), "stack overflow", 400},
    {SCRIPT("for i = 1, 2000 do fx.define(\"x\" .. i, { shader = function(uv) return sl.scene(uv) "
            "end }) end"),
     "limit of 1024 effects", 100},
    {SCRIPT("key.unbind(\"Ctrl+Q\")"), "Ctrl+Q always quits", 100},
    {SCRIPT("key.bind(\"ctrl+q\", print)"), "Ctrl+Q always quits", 100},
    {"head -c 2000 \"$ROOT\"/tests/frames/card.png > cut.png; " SCRIPT(
         "while true do pcall(fx.add, \"lut\", { file = \"cut.png\" }) end"),
     "2 s", 100},
    {SCRIPT("require \"../secret\""), "cannot require", 100},
    {SCRIPT("io.open(\"never.png\", \"w\")"), "'io'", 100},
    {SCRIPT("os.execute(\"touch never.png\")"), "'os'", 100},
    {SCRIPT("fx.define(\"x\", { shader = function(uv) while true do uv = uv * uv end end })"),
     "16384", 100},
    {"echo 'LUT_3D_SIZE 257' > big.cube; " SCRIPT("fx.add(\"lut\", { file = \"big.cube\" })"),
     "big.cube:1: size 257 is not an integer from 2 to 256", 100},
    {"echo 'return { map = ((\"#\"):rep(257) .. \"\\n\"):rep(3) }' > wide.lua; " CAPTURE
     "--level wide.lua",
     "256 cells", 100},
    {CAPTURE "--size 4096x4096 --input - -e 'for _ = 1, 99 do fx.add(\"trails\") end' < /dev/zero",
     "2 GiB", 2600},
    {"printf 'P4 8000 8000 ' > 0.pbm; truncate -s 8M 0.pbm; for i in {1..9}; do ln 0.pbm $i.pbm; "
     "done; " SCRIPT("for i = 1, 9 do fx.add(\"night_vision\", { mask = i .. \".pbm\" }) end"),
     "textures would pass the limit of 2 GiB", 3400},
};

/* Sanitizers reserve terabytes of address space, so their builds set UNCAPPED_MEMORY. */
TEST_EACH(exceeding_a_limit_fails_and_names_the_limit, G_N_ELEMENTS(cases)) {
    g_autofree char *command =
        g_strdup_printf("ulimit -t 30; [ -n \"$UNCAPPED_MEMORY\" ] || ulimit -d %d; %s",
                        cases[_i].mebibytes * 1024, cases[_i].command);
    shell_assert_error(command, cases[_i].message);
    shell_run_checked("test ! -e never.png");
}

TEST(values_at_a_limit_are_accepted) {
    shell_run_checked("%s", SCRIPT("for _ = 1, 256 do fx.add(\"invert\") end"));
    shell_run_checked("%s", SCRIPT("fx.define(\"x\", { shader = function(uv) local c = uv.x "
                                   "for _ = 1, 16384 do c = c * c end return sl.vec3(c) end })"));
}
