/* The content of each menu screen: heading, statistics and items. */
#pragma once

#include "save/profile.h"
#include "ui/theme.h"
#include "world/world.h"

typedef enum {
    MENU_SCREEN_TITLE,
    MENU_SCREEN_PAUSE,
    MENU_SCREEN_WON,
    MENU_SCREEN_LOST,
    MENU_SCREEN_LEVELS, /* this and the following screens are submenus */
    MENU_SCREEN_SETTINGS,
    MENU_SCREEN_CONTROLS
} MenuScreen;

typedef enum {
    MENU_NO_REQUEST,
    MENU_PLAY,             /* start `level`; the menu has closed */
    MENU_RESUME,           /* the menu has closed */
    MENU_TO_TITLE,         /* unload the level and start the title replay */
    MENU_SETTINGS_CHANGED, /* apply and save the profile's settings */
    MENU_QUIT
} MenuRequestKind;

/* The progress or the result of a run. The menu copies the strings. */
typedef struct {
    const char *level; /* a --level argument */
    const char *title;
    const char *next_level; /* empty if there is none */
    int ticks;
    int collected_core_count, core_count;
    int alarm_count; /* chases started by drones */
    bool assisted;   /* tuned or frozen, so not eligible for a best time */
} RunSummary;

/* The result borrows its strings from `level` and `world`. */
RunSummary run_summary_from_world(const World *world, const char *level, bool assisted);

/* The data that pages display. */
typedef struct {
    Profile *profile;
    RunSummary run;
    int previous_best_ticks;
    bool is_new_best;
    int loss_count;
} MenuData;

typedef enum {
    MENU_ITEM_REQUEST,
    MENU_ITEM_SCREEN,
    MENU_ITEM_BACK,
    MENU_ITEM_SETTING
} MenuItemKind;

typedef struct {
    MenuItemKind kind;
    const char *label;
    MenuRequestKind request;
    const char *level;
    MenuScreen screen;
    const SettingDescriptor *setting;
    char value_text[40]; /* right-aligned */
} MenuItem;

typedef struct {
    const char *label;
    char value[24];
    bool highlighted;
} MenuStatistic;

constexpr int MENU_MAX_ITEMS = 8;
constexpr int MENU_MAX_STATISTICS = 3;

typedef struct {
    MenuScreen screen;
    int selected;
    const char *heading; /* nullptr for the logo */
    const char *subtitle;
    UiColor heading_color;
    bool is_wide;
    MenuStatistic statistics[MENU_MAX_STATISTICS];
    int statistic_count;
    MenuItem items[MENU_MAX_ITEMS];
    int item_count;
} MenuPage;

MenuPage menu_build_page(const MenuData *data, MenuScreen screen, int selected);

static inline bool menu_item_is_slider(const MenuItem *item) {
    return item->kind == MENU_ITEM_SETTING && item->setting->step > 0;
}
