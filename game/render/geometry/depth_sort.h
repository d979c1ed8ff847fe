/* A stable sort by a key that depends on the eye's position. */
#pragma once

#include "render/geometry/vector_math.h"

#include <glib.h>

typedef struct {
    float (*get_key)(const void *item, V3 eye);
    V3 eye;
} DepthOrder;

static inline int depth_order_compare(const void *a, const void *b, void *context) {
    const DepthOrder *order = context;
    float first = order->get_key(a, order->eye), second = order->get_key(b, order->eye);
    return (first > second) - (first < second);
}

static inline void depth_sort_ascending(GArray *items, DepthOrder order) {
    g_array_sort_with_data(items, depth_order_compare, &order);
}
