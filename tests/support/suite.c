/* The test runner: registers each test with Check and runs the selected suites. */
#include "support/suite.h"

#include <glib.h>
#include <stdlib.h>

/* Long enough for the slowest test under a sanitizer or an emulator. */
constexpr int TIMEOUT_SECONDS = 300;

static SRunner *runner;

static Suite *get_suite_for_file(const char *file) {
    static const char *last_file;
    static Suite *suite;
    if (!runner)
        runner = srunner_create(nullptr);
    if (g_strcmp0(file, last_file) != 0) {
        g_autofree char *name = g_path_get_basename(file);
        *g_strrstr(name, "_test.c") = '\0';
        suite = suite_create(g_intern_string(name));
        srunner_add_suite(runner, suite);
        last_file = file;
    }
    return suite;
}

void suite_register_test(const char *file, const TTest *test, int iteration_count) {
    /* One TCase per test, so that CK_RUN_CASE can select a single test. */
    TCase *test_case = tcase_create(test->name);
    tcase_set_timeout(test_case, TIMEOUT_SECONDS);
    tcase_add_loop_test(test_case, test, 0, iteration_count);
    suite_add_tcase(get_suite_for_file(file), test_case);
}

int main(void) {
    srunner_run_all(runner, CK_ENV);
    bool passed = srunner_ntests_run(runner) > 0 && srunner_ntests_failed(runner) == 0;
    srunner_free(runner);
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
