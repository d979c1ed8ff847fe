/* Tests menu navigation, requests and settings. */
#include "support/canvas_fixture.h"
#include "support/shell.h"
#include "support/suite.h"
#include "ui/menu.h"
#include "ui/menu_view.h"

typedef struct {
    CanvasFixture frame;
    Profile *profile;
    Menu *menu;
} MenuFixture;

static const RunSummary dock_run = {"dock", "The Dock", "labs", .ticks = 6000, .core_count = 3};

static void draw_menu(const MenuFixture *fixture) {
    menu_draw(fixture->menu, &fixture->frame.canvas.image, &(KeyHints){});
}

static MenuFixture open_title_menu(int width, int height) {
    char *notice;
    MenuFixture fixture = {canvas_fixture_create(width, height),
                           profile_load(scratch_get_path("p.ini"), &notice), nullptr};
    fixture.menu = menu_create(fixture.frame.theme.font, fixture.profile);
    menu_open_title(fixture.menu);
    draw_menu(&fixture);
    return fixture;
}

static void menu_fixture_destroy(MenuFixture *fixture) {
    menu_destroy(fixture->menu);
    profile_free(fixture->profile);
    canvas_fixture_destroy(&fixture->frame);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MenuFixture, menu_fixture_destroy)

/* In `keys`, ^ v < > are arrows, "." is accept and "x" is back. Returns the last request. */
static MenuRequest press_keys(const MenuFixture *fixture, const char *keys) {
    static const char kinds[] = "^v<>.x";
    MenuRequest request = {};
    for (; *keys; keys++)
        request =
            menu_handle_input(fixture->menu, (MenuInput){.kind = strchr(kinds, *keys) - kinds});
    return request;
}

static MenuRequest send_pointer(const MenuFixture *fixture, MenuInputKind kind, Rect rect,
                                double fraction) {
    return menu_handle_input(fixture->menu, (MenuInput){kind, rect.x + (int)(rect.width * fraction),
                                                        rect.y + rect.height / 2});
}

static void record_and_open_win(Menu *menu, const RunSummary *run) {
    menu_record_win(menu, run);
    menu_open_won(menu);
}

TEST(title_starts_the_first_level_without_a_win) {
    g_auto(MenuFixture) fixture = open_title_menu(64, 36);
    ck_assert_str_eq(press_keys(&fixture, ".").level, "dock");
    ck_assert(!menu_is_open(fixture.menu));
    record_and_open_win(fixture.menu, &dock_run);
    ck_assert_int_eq(profile_get_record(fixture.profile, "dock").best_ticks, 6000);
    ck_assert_str_eq(press_keys(&fixture, ".").level, "labs");
    menu_open_title(fixture.menu);
    ck_assert_str_eq(press_keys(&fixture, ".").level, "labs");
    menu_open_title(fixture.menu);
    ck_assert_str_eq(press_keys(&fixture, "v.^^.").level, "gallery");
    menu_open_title(fixture.menu);
    ck_assert_int_eq(press_keys(&fixture, "x^.").kind, MENU_QUIT);
}

TEST(a_pause_resumes_and_a_loss_retries_with_one_key) {
    g_auto(MenuFixture) fixture = open_title_menu(64, 36);
    menu_open_pause(fixture.menu, &dock_run);
    ck_assert_int_eq(press_keys(&fixture, "vv.x").kind, MENU_NO_REQUEST);
    ck_assert_int_eq(press_keys(&fixture, "x").kind, MENU_RESUME);
    menu_open_pause(fixture.menu, &dock_run);
    ck_assert_str_eq(press_keys(&fixture, "v.").level, "dock");
    menu_open_lost(fixture.menu, &dock_run);
    ck_assert_str_eq(press_keys(&fixture, ".").level, "dock");
    ck_assert(!profile_get_record(fixture.profile, "dock").won);
    menu_open_lost(fixture.menu, &dock_run);
    ck_assert_int_eq(press_keys(&fixture, "x").kind, MENU_TO_TITLE);
    ck_assert(menu_is_at_title(fixture.menu));
}

TEST(keys_and_pointer_change_settings) {
    g_auto(MenuFixture) fixture = open_title_menu(640, 360);
    const Settings *settings = profile_get_settings(fixture.profile);
    MenuRequest request = press_keys(&fixture, "vv.<");
    ck_assert_int_eq(request.kind, MENU_SETTINGS_CHANGED);
    ck_assert_double_eq_tol(settings->volume, 0.75, 1e-9);
    press_keys(&fixture, "^^.");
    ck_assert(settings->calm);

    MenuPage page = menu_get_page(fixture.menu);
    Rect volume = menu_get_slider_rect(&fixture.frame.theme, &page, 0);
    ck_assert_int_eq(send_pointer(&fixture, MENU_POINTER_PRESS, volume, 0.5).kind,
                     MENU_SETTINGS_CHANGED);
    ck_assert_double_eq_tol(settings->volume, 0.5, 1e-9);
    ck_assert_int_eq(send_pointer(&fixture, MENU_POINTER_MOVE, volume, 2).kind,
                     MENU_SETTINGS_CHANGED);
    ck_assert_double_eq(settings->volume, 1);
}

TEST(a_click_needs_both_a_press_and_a_release) {
    g_auto(MenuFixture) fixture = open_title_menu(640, 360);
    MenuPage page = menu_get_page(fixture.menu);
    Rect play = menu_get_item_rect(&fixture.frame.theme, &page, 0);
    ck_assert_int_eq(send_pointer(&fixture, MENU_POINTER_RELEASE, play, 0.5).kind, MENU_NO_REQUEST);
    send_pointer(&fixture, MENU_POINTER_PRESS, play, 0.5);
    ck_assert_int_eq(send_pointer(&fixture, MENU_POINTER_RELEASE, play, 0.5).kind, MENU_PLAY);
}

static const int sizes[][2] = {{640, 360}, {320, 180}, {300, 500}, {1000, 200}};

TEST_EACH(selected_item_stays_in_the_frame_under_random_input, G_N_ELEMENTS(sizes)) {
    g_auto(MenuFixture) fixture = open_title_menu(sizes[_i][0], sizes[_i][1]);
    void (*const openers[])(Menu *, const RunSummary *) = {menu_open_pause, record_and_open_win,
                                                           menu_open_lost};
    int failure_count = 0;
    for (int step = 0; step < 3000; step++) {
        uint64_t bits = ng_random(_i, step);
        menu_handle_input(fixture.menu,
                          (MenuInput){bits % (MENU_POINTER_RELEASE + 1), (int)(bits >> 16 & 255),
                                      (int)(bits >> 32 & 255)});
        if (!menu_is_open(fixture.menu))
            openers[step % 3](fixture.menu, &dock_run);
        if (step % 50 == 0)
            draw_menu(&fixture);
        MenuPage page = menu_get_page(fixture.menu);
        Rect item = menu_get_item_rect(&fixture.frame.theme, &page, page.selected);
        Rect visible = rect_intersect(item, fixture.frame.canvas.clip);
        failure_count += page.selected >= page.item_count || visible.width != item.width ||
                         visible.height != item.height;
    }
    ck_assert_int_eq(failure_count, 0);
}
