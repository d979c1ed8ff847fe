/* Builds the page of each menu screen. */
#include "ui/menu_page.h"

#include "ui/duration_format.h"
#include "world/state.h"

/* The shipped levels. All but the last are the campaign. */
static const struct {
    const char *name, *label, *description;
} LEVELS[] = {
    {"dock", "Dock", "Find a way in, and learn your tools."},
    {"labs", "Labs", "Glass walls everywhere. Make your own darkness."},
    {"reactor", "Reactor", "The last core wakes the reserve. Plan your way back."},
    {"gallery", "Gallery", "A bright, safe place for trying effects."},
};
constexpr int LEVEL_COUNT = G_N_ELEMENTS(LEVELS);
constexpr int CAMPAIGN_LENGTH = LEVEL_COUNT - 1;

static const char *const TIPS[] = {
    "Drones see what is lit. Put the torch away and let the goggles do the seeing.",
    "A chasing drone gives up. Break its line of sight, then wait in the dark.",
    "A dart stuns a drone or kills a lamp. One that hits a wall draws drones to it.",
    "Sprinting is loud. Crouch to pass close behind a drone.",
    "Thermal shows drones and live cables, even through smoke.",
    "A switch cuts a room's lights, and there is always another way round.",
};

RunSummary run_summary_from_world(const World *world, const char *level, bool assisted) {
    WorldState state = world_get_state(world);
    return (RunSummary){.level = level,
                        .title = state.title,
                        .next_level = world ? world->level->next : "",
                        .ticks = world ? (int)world->ticks_played : 0,
                        .collected_core_count = state.cores,
                        .core_count = state.cores_total,
                        .alarm_count = state.times_spotted,
                        .assisted = assisted};
}

static MenuItem *add_item(MenuPage *page, MenuItem item) {
    page->items[page->item_count] = item;
    return &page->items[page->item_count++];
}

static MenuItem *add_play_item(MenuPage *page, const char *label, const char *level) {
    return add_item(page,
                    (MenuItem){MENU_ITEM_REQUEST, label, .request = MENU_PLAY, .level = level});
}

static void add_request_item(MenuPage *page, const char *label, MenuRequestKind request) {
    add_item(page, (MenuItem){MENU_ITEM_REQUEST, label, .request = request});
}

static void add_submenu(MenuPage *page, const char *label, MenuScreen screen) {
    add_item(page, (MenuItem){MENU_ITEM_SCREEN, label, .screen = screen});
}

static void add_back_item(MenuPage *page) {
    add_item(page, (MenuItem){.kind = MENU_ITEM_BACK, .label = "Back"});
}

G_GNUC_PRINTF(4, 5)
static void add_statistic(MenuPage *page, const char *label, bool highlighted, const char *format,
                          ...) {
    MenuStatistic *statistic = &page->statistics[page->statistic_count++];
    *statistic = (MenuStatistic){.label = label, .highlighted = highlighted};
    va_list arguments;
    va_start(arguments, format);
    g_vsnprintf(statistic->value, sizeof statistic->value, format, arguments);
    va_end(arguments);
}

static void add_best_time(MenuPage *page, const char *label, int ticks) {
    add_statistic(page, label, false, "%s",
                  ticks > 0 ? duration_format_ticks(ticks, true).text : "–");
}

static void add_progress(MenuPage *page, const MenuData *data) {
    const RunSummary *run = &data->run;
    if (run->core_count == 0)
        return;
    add_statistic(page, "CORES", run->collected_core_count > 0, "%d of %d",
                  run->collected_core_count, run->core_count);
    add_statistic(page, "TIME", false, "%s", duration_format_ticks(run->ticks, false).text);
    add_best_time(page, "BEST", profile_get_record(data->profile, run->level).best_ticks);
}

static MenuPage build_title_page(const MenuData *data) {
    MenuPage page = {.subtitle = "Every way of seeing has a price."};
    int next = 0;
    while (next < CAMPAIGN_LENGTH && profile_get_record(data->profile, LEVELS[next].name).won)
        next++;
    next %= CAMPAIGN_LENGTH;
    MenuItem *play = add_play_item(&page, next > 0 ? "Continue" : "Play", LEVELS[next].name);
    g_strlcpy(play->value_text, LEVELS[next].label, sizeof play->value_text);
    add_submenu(&page, "Levels", MENU_SCREEN_LEVELS);
    add_submenu(&page, "Settings", MENU_SCREEN_SETTINGS);
    add_submenu(&page, "Controls", MENU_SCREEN_CONTROLS);
    add_request_item(&page, "Quit", MENU_QUIT);
    return page;
}

static MenuPage build_pause_page(const MenuData *data) {
    MenuPage page = {.heading = "Paused", .subtitle = data->run.title};
    add_progress(&page, data);
    add_request_item(&page, "Resume", MENU_RESUME);
    if (*data->run.level)
        add_play_item(&page, "Restart", data->run.level);
    add_submenu(&page, "Settings", MENU_SCREEN_SETTINGS);
    add_submenu(&page, "Controls", MENU_SCREEN_CONTROLS);
    add_request_item(&page, "Back to the title", MENU_TO_TITLE);
    add_request_item(&page, "Quit", MENU_QUIT);
    return page;
}

static const char *get_win_subtitle(const MenuData *data) {
    if (data->run.assisted)
        return "This run was tuned or frozen, so it sets no best time.";
    if (data->run.alarm_count > 0)
        return "The cores are out, but they saw you. Could you do it unseen?";
    return data->is_new_best ? "No drone ever knew that you were there."
                             : "Unseen from start to end. Now for the clock.";
}

static MenuPage build_won_page(const MenuData *data) {
    const RunSummary *run = &data->run;
    MenuPage page = {.heading = run->alarm_count == 0 ? "Like a ghost" : "You got out",
                     .subtitle = get_win_subtitle(data),
                     .heading_color = COLOR_ACCENT};
    add_statistic(&page, data->is_new_best ? "NEW BEST" : "TIME", data->is_new_best, "%s",
                  duration_format_ticks(run->ticks, true).text);
    add_best_time(&page, data->is_new_best ? "OLD BEST" : "BEST", data->previous_best_ticks);
    add_statistic(&page, "SPOTTED", run->alarm_count == 0, run->alarm_count == 0 ? "never" : "%d×",
                  run->alarm_count);
    if (*run->next_level)
        add_play_item(&page, "Next level", run->next_level);
    add_play_item(&page, "Play again", run->level);
    add_submenu(&page, "Levels", MENU_SCREEN_LEVELS);
    add_request_item(&page, "Back to the title", MENU_TO_TITLE);
    return page;
}

static MenuPage build_lost_page(const MenuData *data) {
    const RunSummary *run = &data->run;
    bool is_near_miss =
        run->collected_core_count > 0 && run->collected_core_count + 1 >= run->core_count;
    MenuPage page = {.heading = is_near_miss ? "So close" : "Lights out",
                     .subtitle = TIPS[(data->loss_count - 1) % G_N_ELEMENTS(TIPS)],
                     .heading_color = COLOR_DANGER};
    add_progress(&page, data);
    add_play_item(&page, "Try again", run->level);
    add_submenu(&page, "Levels", MENU_SCREEN_LEVELS);
    add_submenu(&page, "Controls", MENU_SCREEN_CONTROLS);
    add_request_item(&page, "Back to the title", MENU_TO_TITLE);
    return page;
}

static MenuPage build_levels_page(const MenuData *data, int selected) {
    MenuPage page = {.heading = "Levels",
                     .subtitle = selected < LEVEL_COUNT ? LEVELS[selected].description : ""};
    for (int i = 0; i < LEVEL_COUNT; i++) {
        MenuItem *item = add_play_item(&page, LEVELS[i].label, LEVELS[i].name);
        LevelRecord record = profile_get_record(data->profile, LEVELS[i].name);
        if (record.won)
            g_snprintf(item->value_text, sizeof item->value_text,
                       record.best_ticks > 0 ? "%s  ✓" : "✓",
                       duration_format_ticks(record.best_ticks, true).text);
    }
    add_back_item(&page);
    return page;
}

static MenuPage build_settings_page(void) {
    MenuPage page = {.heading = "Settings", .subtitle = "", .is_wide = true};
    for (auto setting = setting_table; setting < setting_table + SETTING_COUNT; setting++)
        add_item(&page, (MenuItem){MENU_ITEM_SETTING, setting->label, .setting = setting});
    add_back_item(&page);
    return page;
}

MenuPage menu_build_page(const MenuData *data, MenuScreen screen, int selected) {
    MenuPage page = {.items = {{.kind = MENU_ITEM_BACK}}, .item_count = 1};
    if (screen == MENU_SCREEN_TITLE)
        page = build_title_page(data);
    else if (screen == MENU_SCREEN_PAUSE)
        page = build_pause_page(data);
    else if (screen == MENU_SCREEN_WON)
        page = build_won_page(data);
    else if (screen == MENU_SCREEN_LOST)
        page = build_lost_page(data);
    else if (screen == MENU_SCREEN_LEVELS)
        page = build_levels_page(data, selected);
    else if (screen == MENU_SCREEN_SETTINGS)
        page = build_settings_page();
    page.screen = screen;
    page.selected = selected;
    return page;
}
