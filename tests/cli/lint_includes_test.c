/* The include checker accepts the layers' order, and rejects each kind of violation. */
#include "support/shell.h"
#include "support/suite.h"

static const struct {
    const char *path, *header, *message;
} cases[] = {
    {"game/ui/b.c", "world/a.h", nullptr},
    {"game/world/b.c", "ui/a.h", "*game/world/b.c: includes game/ui/a.h, which is not below*"},
    {"game/ui/b.c", "core/a.h", "*private to the library*"},
    {"effects/core/b.c", "world/a.h", "*cannot depend on the game*"},
    {"game/ui/a.c", "ui/user_of_a.h", "*loop*game/ui/user_of_a*"},
    {"game/ui/left/b.c", "ui/right/a.h", "*loop*game/ui/right*"},
};

TEST_EACH(an_include_that_points_up_or_closes_a_cycle_fails, G_N_ELEMENTS(cases)) {
    shell_run_checked("mkdir -p game/{world,ui/{left,right}} effects/core && "
                      "touch game/{world,ui,ui/left,ui/right}/a.h effects/core/a.h");
    scratch_write_file("game/ui/user_of_a.h", "#include \"ui/a.h\"\n");
    scratch_write_file("game/ui/right/b.c", "#include \"ui/left/a.h\"\n");
    g_autofree char *line = g_strdup_printf("#include \"%s\"\n", cases[_i].header);
    scratch_write_file(cases[_i].path, line);
    ShellResult result = shell_run("LC_ALL=C $ROOT/tests/lint-includes");
    ck_assert_int_eq(result.status, cases[_i].message != nullptr);
    ASSERT_MATCHES(result.err, cases[_i].message ? cases[_i].message : "");
}
