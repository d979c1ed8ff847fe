/* The bot's routes through the shipped levels. */
#include "player/routes.h"

#include <glib.h>
#include <string.h>

// clang-format off
#define GO(x, y) {.kind = STEP_GO, .column = (x), .row = (y)}
#define USE(x, y) {.kind = STEP_USE, .column = (x), .row = (y)}
#define LOOK(x, y) {.kind = STEP_LOOK, .column = (x), .row = (y)}
#define PRESS(name) {.kind = STEP_PRESS, .action = ACTION_##name}
#define END {.kind = STEP_END}

static const RouteStep title[] = {
    LOOK(20, 14), GO(5, 14), LOOK(20, 17), GO(7, 15), LOOK(20, 13), PRESS(GOGGLES),
    LOOK(20, 18), LOOK(20, 14), PRESS(THERMAL), LOOK(20, 16), PRESS(THERMAL), LOOK(9, 11),
    GO(4, 17), LOOK(9, 12), LOOK(20, 14), END};

static const RouteStep dock_win[] = {
    GO(8, 9), PRESS(TORCH), GO(2, 2), GO(15, 4), PRESS(TORCH), PRESS(GOGGLES), USE(17, 9),
    GO(11, 12), GO(11, 20), GO(13, 23), PRESS(THERMAL), GO(18, 24), GO(26, 28), PRESS(GOGGLES),
    USE(32, 26), GO(37, 21), GO(37, 10), GO(31, 8), GO(35, 3), USE(40, 2), GO(41, 15), END};
/* With the floodlights on, and through the warehouse's front door. */
static const RouteStep dock_other[] = {
    GO(2, 2), GO(18, 11), GO(23, 11), GO(26, 15), GO(26, 10), GO(35, 3), USE(40, 2), GO(37, 10),
    GO(37, 21), GO(26, 28), GO(18, 24), GO(26, 28), GO(37, 21), GO(41, 15), END};
static const RouteStep dock_straight[] = {
    PRESS(TORCH), GO(2, 2), GO(18, 24), GO(35, 3), USE(40, 2), GO(41, 15), END};

static const RouteStep labs_win[] = {
    USE(6, 14), PRESS(GOGGLES), USE(9, 3), GO(20, 2), GO(23, 4), USE(26, 2), GO(34, 2), GO(38, 3),
    GO(38, 8), GO(30, 9), USE(35, 11), USE(38, 12), GO(38, 14), GO(37, 18), GO(34, 26), GO(28, 31),
    GO(34, 26), GO(42, 22), END};
/* By the coolant duct and the atrium, with the clean room left locked. */
static const RouteStep labs_other[] = {
    GO(5, 20), USE(4, 28), GO(28, 31), GO(7, 21), GO(14, 17), GO(21, 13), GO(14, 8), GO(20, 2),
    USE(26, 2), GO(38, 3), GO(38, 8), GO(37, 16), GO(42, 22), END};
static const RouteStep labs_straight[] = {
    PRESS(TORCH), GO(20, 2), USE(26, 2), GO(38, 3), USE(38, 12), GO(28, 31), GO(42, 22), END};

static const RouteStep reactor_win[] = {
    GO(16, 34), GO(7, 30), PRESS(THERMAL), GO(2, 18), GO(2, 12), PRESS(GOGGLES), GO(6, 6), GO(15, 2),
    GO(23, 5), GO(27, 9), GO(34, 8), GO(40, 5), GO(44, 12), USE(35, 14), USE(44, 17), GO(43, 26),
    GO(37, 30), GO(27, 28), GO(25, 19), GO(27, 28), GO(28, 38), END};
/* The reverse direction, entering the cage by its north gate. */
static const RouteStep reactor_other[] = {
    GO(16, 34), GO(27, 29), GO(37, 30), GO(43, 26), USE(35, 14), GO(40, 5), USE(29, 2), GO(23, 5),
    GO(25, 19), GO(13, 17), GO(2, 12), GO(2, 18), GO(7, 30), GO(18, 28), GO(28, 38), END};
static const RouteStep reactor_straight[] = {
    PRESS(TORCH), GO(2, 18), GO(23, 5), USE(44, 17), GO(43, 26), GO(25, 19), GO(28, 38), END};

#define ROUTES_OF(level) \
    {#level "-win", #level, STYLE_STEALTH, level##_win}, \
    {#level "-other", #level, STYLE_STEALTH, level##_other}, \
    {#level "-walk", #level, STYLE_WALK, level##_straight}, \
    {#level "-sprint", #level, STYLE_SPRINT, level##_straight}
// clang-format on

static const Route routes[] = {{"title", "dock", STYLE_STEALTH_WALK, title},
                               ROUTES_OF(dock),
                               ROUTES_OF(labs),
                               ROUTES_OF(reactor)};

const Route *route_find(const char *name) {
    for (size_t i = 0; i < G_N_ELEMENTS(routes); i++)
        if (strcmp(routes[i].name, name) == 0)
            return &routes[i];
    return nullptr;
}
