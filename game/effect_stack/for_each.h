/* Typed iteration over a GPtrArray that has no null elements. */
#pragma once

#include <glib.h>

static inline void *ptr_array_get_or_null(const GPtrArray *array, guint index) {
    return index < array->len ? array->pdata[index] : nullptr;
}

/* The outer loop runs once and only declares the index, so `break` and `continue` work as usual. */
// NOLINTBEGIN(bugprone-macro-parentheses)
#define FOR_EACH(Type, item, array)                                                                \
    for (guint item##_index = 0, item##_once = 1; item##_once; item##_once = 0)                    \
        for (Type *item = ptr_array_get_or_null(array, 0); item;                                   \
             item = ptr_array_get_or_null(array, ++item##_index))
// NOLINTEND(bugprone-macro-parentheses)
