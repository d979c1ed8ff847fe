/* Self-registering Check tests. NAME_test.c is the suite NAME, which `make test-NAME` runs from the
 * project's root. */
#pragma once

#include <check.h>
#include <glib.h>

void suite_register_test(const char *file, const TTest *test, int iteration_count);

/* TEST_EACH(name, count) { ... } runs its body with _i from 0 to count - 1. */
#define TEST_EACH(name, count)                                                                     \
    static void name(int _i);                                                                      \
    [[gnu::constructor]] static void name##_register(void) {                                       \
        static const TTest test = {#name, name, __FILE__, __LINE__};                               \
        suite_register_test(__FILE__, &test, count);                                               \
    }                                                                                              \
    static void name([[maybe_unused]] int _i)

#define TEST(name) TEST_EACH(name, 1)

/* Asserts that `call` returns true. `call` may pass `&error` as its GError argument. */
#define ASSERT_OK(call)                                                                            \
    do {                                                                                           \
        GError *error = nullptr;                                                                   \
        bool succeeded = (call);                                                                   \
        ck_assert_msg(succeeded, "%s", error ? error->message : #call);                            \
    } while (0)

#define ASSERT_MATCHES(text, pattern)                                                              \
    do {                                                                                           \
        const char *actual = (text);                                                               \
        ck_assert_msg(actual != nullptr && g_pattern_match_simple(pattern, actual),                \
                      "\"%s\" does not match \"%s\"", actual ? actual : "", pattern);              \
    } while (0)
