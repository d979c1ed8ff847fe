/* Menu navigation and input handling. */
#include "ui/menu.h"

#include "ui/menu_view.h"

struct Menu {
    MenuData data;
    GStringChunk *strings; /* owns the strings of data.run */
    Theme theme;           /* for the frame that was drawn last */
    bool is_open;
    MenuScreen root, screen;
    int selected, root_selected;
    int pressed; /* the index of the item that received the pointer press, or -1 */
};

Menu *menu_create(Font *font, Profile *profile) {
    Menu *menu = g_new0(Menu, 1);
    menu->data.profile = profile;
    menu->strings = g_string_chunk_new(256);
    menu->theme = theme_from_frame_size(font, 0, 0);
    return menu;
}

void menu_destroy(Menu *menu) {
    if (menu)
        g_string_chunk_free(menu->strings);
    g_free(menu);
}

static void open_screen(Menu *menu, MenuScreen root) {
    menu->is_open = true;
    menu->root = menu->screen = root;
    menu->selected = 0;
    menu->pressed = -1;
}

static const char *intern_string(Menu *menu, const char *text) {
    return g_string_chunk_insert_const(menu->strings, text ? text : "");
}

static void copy_run_summary(Menu *menu, const RunSummary *run) {
    menu->data.run = *run;
    menu->data.run.level = intern_string(menu, run->level);
    menu->data.run.title = intern_string(menu, run->title);
    menu->data.run.next_level = intern_string(menu, run->next_level);
}

void menu_open_title(Menu *menu) {
    open_screen(menu, MENU_SCREEN_TITLE);
}

void menu_open_pause(Menu *menu, const RunSummary *run) {
    copy_run_summary(menu, run);
    open_screen(menu, MENU_SCREEN_PAUSE);
}

void menu_record_win(Menu *menu, const RunSummary *run) {
    menu->data.previous_best_ticks = profile_get_record(menu->data.profile, run->level).best_ticks;
    menu->data.is_new_best =
        profile_record_win(menu->data.profile, run->level, run->ticks, run->assisted);
    copy_run_summary(menu, run);
}

void menu_open_won(Menu *menu) {
    open_screen(menu, MENU_SCREEN_WON);
}

void menu_open_lost(Menu *menu, const RunSummary *run) {
    menu->data.loss_count++;
    copy_run_summary(menu, run);
    open_screen(menu, MENU_SCREEN_LOST);
}

void menu_close(Menu *menu) {
    menu->is_open = false;
}

bool menu_is_open(const Menu *menu) {
    return menu->is_open;
}

bool menu_is_at_title(const Menu *menu) {
    return menu->is_open && menu->root == MENU_SCREEN_TITLE;
}

MenuPage menu_get_page(const Menu *menu) {
    return menu_build_page(&menu->data, menu->screen, menu->selected);
}

static MenuRequest issue_request(Menu *menu, MenuRequestKind kind, const char *level,
                                 AudioCue sound) {
    if (kind == MENU_TO_TITLE)
        menu_open_title(menu);
    else
        menu->is_open = kind == MENU_QUIT;
    return (MenuRequest){.kind = kind, .level = level, .sound = sound};
}

static MenuRequest go_back(Menu *menu) {
    if (menu->screen != menu->root) {
        menu->screen = menu->root;
        menu->selected = menu->root_selected;
        menu->pressed = -1;
        return (MenuRequest){.sound = CUE_MENU_BACK};
    }
    if (menu->root == MENU_SCREEN_TITLE)
        return (MenuRequest){};
    return issue_request(menu, menu->root == MENU_SCREEN_PAUSE ? MENU_RESUME : MENU_TO_TITLE,
                         nullptr, CUE_MENU_BACK);
}

static MenuRequest set_setting(Menu *menu, const SettingDescriptor *setting, double value) {
    Settings *settings = profile_get_settings(menu->data.profile);
    double previous = setting_get_value(setting, settings);
    if (setting->step > 0)
        value = floor(value / setting->step + 0.5) * setting->step;
    setting_set_value(setting, settings, value);
    if (setting_get_value(setting, settings) == previous)
        return (MenuRequest){};
    return (MenuRequest){.kind = MENU_SETTINGS_CHANGED, .sound = CUE_MENU_MOVE};
}

/* Moves a slider by one step in `direction`, or toggles a switch. */
static MenuRequest step_setting(Menu *menu, const MenuItem *item, int direction) {
    if (item->kind != MENU_ITEM_SETTING)
        return (MenuRequest){};
    double value = setting_get_value(item->setting, profile_get_settings(menu->data.profile));
    return set_setting(menu, item->setting,
                       menu_item_is_slider(item) ? value + direction * item->setting->step
                                                 : 1 - value);
}

static MenuRequest activate_item(Menu *menu, const MenuItem *item) {
    switch (item->kind) {
    case MENU_ITEM_REQUEST:
        return issue_request(menu, item->request, item->level, CUE_MENU_ACCEPT);
    case MENU_ITEM_SCREEN:
        menu->root_selected = menu->selected;
        menu->screen = item->screen;
        menu->selected = 0;
        return (MenuRequest){.sound = CUE_MENU_ACCEPT};
    case MENU_ITEM_BACK:
        return go_back(menu);
    default:
        return step_setting(menu, item, 0);
    }
}

static MenuRequest select_item(Menu *menu, int index) {
    if (index < 0 || index == menu->selected)
        return (MenuRequest){};
    menu->selected = index;
    return (MenuRequest){.sound = CUE_MENU_MOVE};
}

static int hit_test_items(const Menu *menu, const MenuPage *page, MenuInput pointer) {
    for (int i = 0; i < page->item_count; i++)
        if (rect_contains_point(menu_get_item_rect(&menu->theme, page, i), pointer.x, pointer.y))
            return i;
    return -1;
}

static MenuRequest drag_slider(Menu *menu, const MenuPage *page, int x) {
    const SettingDescriptor *setting = page->items[menu->pressed].setting;
    Rect track = menu_get_slider_rect(&menu->theme, page, menu->pressed);
    double fraction = (double)(x - track.x) / track.width;
    return set_setting(menu, setting, setting->min + fraction * (setting->max - setting->min));
}

/* A click needs a press and a release on one item, so that releasing the fire button as the menu
 * opens activates nothing. */
static MenuRequest handle_pointer(Menu *menu, const MenuPage *page, MenuInput pointer) {
    int hovered = hit_test_items(menu, page, pointer), pressed = menu->pressed;
    bool is_dragging = pressed >= 0 && menu_item_is_slider(&page->items[pressed]);
    if (pointer.kind == MENU_POINTER_MOVE)
        return is_dragging ? drag_slider(menu, page, pointer.x) : select_item(menu, hovered);
    menu->pressed = -1;
    if (pointer.kind == MENU_POINTER_RELEASE) {
        bool is_click = !is_dragging && pressed >= 0 && pressed == hovered;
        return is_click ? activate_item(menu, &page->items[hovered]) : (MenuRequest){};
    }
    MenuRequest request = select_item(menu, hovered);
    if (hovered < 0 || !menu_item_is_slider(&page->items[hovered])) {
        menu->pressed = hovered;
        return request;
    }
    Rect track = menu_get_slider_rect(&menu->theme, page, hovered);
    if (!rect_contains_point(rect_inset(track, -3 * track.height, -menu->theme.height), pointer.x,
                             pointer.y))
        return request;
    menu->pressed = hovered;
    return drag_slider(menu, page, pointer.x);
}

MenuRequest menu_handle_input(Menu *menu, MenuInput input) {
    if (!menu->is_open)
        return (MenuRequest){};
    MenuPage page = menu_get_page(menu);
    const MenuItem *item = &page.items[menu->selected];
    if (input.kind >= MENU_POINTER_MOVE)
        return handle_pointer(menu, &page, input);
    if (menu->pressed >= 0 && menu_item_is_slider(&page.items[menu->pressed])) {
        menu->pressed = -1;
        return (MenuRequest){};
    }
    menu->pressed = -1;
    switch (input.kind) {
    case MENU_UP:
        return select_item(menu, (menu->selected + page.item_count - 1) % page.item_count);
    case MENU_DOWN:
        return select_item(menu, (menu->selected + 1) % page.item_count);
    case MENU_LEFT:
        return step_setting(menu, item, -1);
    case MENU_RIGHT:
        return step_setting(menu, item, 1);
    case MENU_ACCEPT:
        return activate_item(menu, item);
    default:
        return go_back(menu);
    }
}

void menu_draw(Menu *menu, const ng_image *frame, const KeyHints *keys) {
    menu->theme = theme_from_frame_size(menu->theme.font, frame->width, frame->height);
    if (!menu->is_open)
        return;
    Canvas canvas = canvas_from_image(frame);
    MenuPage page = menu_get_page(menu);
    menu_draw_page(&canvas, &menu->theme, &page, profile_get_settings(menu->data.profile), keys);
}
