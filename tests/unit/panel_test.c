/* Tests the tuning panel with synthetic key and pointer events, on a dummy display. */
#include "ui/panel/model.h"

#include "image/image_file.h"
#include "support/images.h"
#include "support/play_driver.h"
#include "support/shell.h"
#include "support/suite.h"

#define SCRIPT                                                                                     \
    "fx.add('film_grain', { amount = 0.2 }) fx.add('invert') fx.add('blend') "                     \
    "key.bind('G', fx.get('invert'))"

static Play *play;

static void open_panel(const char *script) {
    ng_image image = test_image_create_solid(640, 360, 0xff000000);
    ck_assert(image_save(scratch_get_path("image.png"), &image, IMAGE_OPAQUE, nullptr));
    scratch_write_file("script.lua", script);
    play = play_driver_open("--input image.png --script script.lua --threads 1");
    play_driver_press_keys("Tab");
}

static Stack *get_stack(void) {
    return session_get_stack(play->session);
}

static const char *get_pass_order(void) {
    g_autoptr(GString) names = g_string_new(nullptr);
    for (int i = 0; i < stack_count_passes(get_stack()); i++)
        g_string_append_printf(names, i ? " %s" : "%s",
                               pass_get_name(stack_get_pass(get_stack(), i)));
    return g_intern_string(names->str);
}

static int find_param(const char *pass, const char *param) {
    return ng_effect_find_param(pass_get_effect(stack_find_pass(get_stack(), pass)), param);
}

static ng_value get_value(const char *pass, const char *param) {
    return pass_get_value(stack_find_pass(get_stack(), pass), find_param(pass, param));
}

static const PanelModel *get_model(void) {
    return panel_get_model(play->tools.panel);
}

static Rect get_part_rect(ControlId id, ControlPart part) {
    const PanelLayout *layout = &get_model()->layout;
    const Control *control = layout_find_control(layout, id);
    ck_assert_ptr_nonnull(control);
    return control_get_part_rect(control, &layout->theme, part);
}

static void click_part(ControlId id, ControlPart part) {
    Rect row = get_part_rect(id, PART_ROW);
    play_driver_move_pointer(row.x + row.width / 2, row.y + row.height / 2);
    Rect rect = get_part_rect(id, part);
    play_driver_click_at(rect.x + rect.width / 2, rect.y + rect.height / 2);
}

static void focus_param(const char *pass, const char *param) {
    play_driver_press_keys("Home Down Down");
    while (stack_get_pass(get_stack(), get_model()->focus.id.pass) !=
           stack_find_pass(get_stack(), pass))
        play_driver_press_keys("Down");
    play_driver_press_keys("Right Down");
    while (get_model()->focus.id.index != find_param(pass, param))
        play_driver_press_keys("Down");
}

TEST(keys_toggle_move_add_and_remove_passes) {
    open_panel(SCRIPT);
    play_driver_press_keys("Space Ctrl+Down");
    ck_assert(!pass_is_enabled(stack_find_pass(get_stack(), "film_grain")));
    ck_assert_str_eq(get_pass_order(), "invert film_grain blend");
    play_driver_press_keys("Delete");
    ck_assert_str_eq(get_pass_order(), "invert film_grain blend");
    play_driver_press_keys("Delete Insert");
    play_driver_type_text("Blur");
    play_driver_press_keys("Enter");
    ck_assert_str_eq(get_pass_order(), "invert blend blur");
}

TEST(pointer_toggles_drags_and_removes_passes) {
    open_panel(SCRIPT);
    click_part(control_id_from_pass(1), PART_SWITCH);
    ck_assert(!pass_is_enabled(stack_find_pass(get_stack(), "invert")));
    click_part(control_id_from_pass(2), PART_MOVE_UP);
    ck_assert_str_eq(get_pass_order(), "film_grain blend invert");
    Rect from = get_part_rect(control_id_from_pass(0), PART_ROW);
    Rect to = get_part_rect(control_id_from_pass(2), PART_ROW);
    play_driver_set_button(from.x + from.width / 3, from.y + 5, true);
    play_driver_move_pointer(from.x, to.y + 5);
    play_driver_set_button(from.x, to.y + 5, false);
    ck_assert_str_eq(get_pass_order(), "blend invert film_grain");
    click_part(control_id_from_pass(0), PART_REMOVE);
    click_part(control_id_from_pass(0), PART_REMOVE);
    ck_assert_str_eq(get_pass_order(), "invert film_grain");
}

TEST(slider_drag_clamps_to_the_range_and_ends_on_release) {
    open_panel(SCRIPT);
    click_part(control_id_from_pass(0), PART_ROW);
    Rect track = get_part_rect(
        (ControlId){CONTROL_SLIDER, 0, find_param("film_grain", "amount"), 0}, PART_TRACK);
    play_driver_set_button(track.x + track.width / 2, track.y + 4, true);
    ck_assert_double_eq_tol(get_value("film_grain", "amount").v[0], 0.5, 0.01);
    play_driver_move_pointer(639, 0);
    play_driver_set_button(639, 0, false);
    play_driver_move_pointer(track.x, track.y + 4);
    ck_assert_double_eq(get_value("film_grain", "amount").v[0], 1);
}

TEST(values_are_stepped_typed_and_reset) {
    open_panel(SCRIPT);
    focus_param("film_grain", "amount");
    play_driver_press_keys("Right Right Shift+Left");
    ck_assert_double_eq(get_value("film_grain", "amount").v[0], 0.219);
    play_driver_press_keys("Enter");
    play_driver_type_text("lots");
    play_driver_press_keys("Enter");
    ck_assert_ptr_nonnull(strstr(get_model()->focus.status, "not a number"));
    play_driver_press_keys("Ctrl+A");
    play_driver_type_text("7");
    play_driver_press_keys("Enter");
    ck_assert_double_eq(get_value("film_grain", "amount").v[0], 1);
    play_driver_press_keys("Backspace");
    ck_assert_double_eq(get_value("film_grain", "amount").v[0], 0.2);
    play_driver_press_keys("Backspace");
    ck_assert_double_eq(get_value("film_grain", "amount").v[0], 0.15);
}

TEST(colors_choices_and_files_are_set) {
    open_panel(SCRIPT);
    focus_param("blend", "mode");
    play_driver_press_keys("Enter");
    play_driver_type_text("scr");
    play_driver_press_keys("Enter Right");
    const ng_param *mode = &pass_get_effect(stack_find_pass(get_stack(), "blend"))
                                ->params[find_param("blend", "mode")];
    ck_assert_double_eq(get_value("blend", "mode").v[0], ng_param_find_choice(mode, "screen") + 1);
    focus_param("blend", "color");
    play_driver_press_keys("Enter");
    play_driver_type_text("#00ff33");
    play_driver_press_keys("Enter");
    ck_assert_double_eq(get_value("blend", "color").v[2], 0.2);
    focus_param("blend", "texture");
    play_driver_press_keys("Enter");
    play_driver_type_text(scratch_get_path("image.png"));
    play_driver_press_keys("Enter");
    ck_assert_ptr_nonnull(get_value("blend", "texture").asset);
    play_driver_press_keys("Backspace");
    ck_assert_ptr_null(get_value("blend", "texture").asset);
    play_driver_drop_file(scratch_get_path("image.png"));
    ck_assert_ptr_nonnull(get_value("blend", "texture").asset);
}

TEST(hotkeys_work_in_the_panel_but_not_in_a_text_field) {
    open_panel(SCRIPT);
    play_driver_press_keys("G");
    ck_assert(!pass_is_enabled(stack_find_pass(get_stack(), "invert")));
    play_driver_press_keys("Ctrl+S G Tab");
    ck_assert(!pass_is_enabled(stack_find_pass(get_stack(), "invert")));
    play_driver_press_keys("Esc");
    ck_assert(play->tools.is_active[UI_COMMAND_PANEL]);
    play_driver_press_keys("Esc");
    ck_assert(!play->tools.is_active[UI_COMMAND_PANEL] && !menu_is_open(play->flow.menu));
}

TEST(overwriting_a_preset_requires_confirmation) {
    open_panel(SCRIPT);
    play_driver_press_keys("Ctrl+S");
    play_driver_type_text("mine");
    play_driver_press_keys("Enter");
    const char *first = shell_run_checked("cat .config/nightglass/presets/mine.lua");
    focus_param("film_grain", "amount");
    play_driver_press_keys("Right Ctrl+S");
    play_driver_type_text("mine");
    play_driver_press_keys("Enter Enter");
    ck_assert_str_eq(shell_run_checked("cat .config/nightglass/presets/mine.lua"), first);
    play_driver_press_keys("Enter Left Enter");
    ck_assert_str_ne(shell_run_checked("cat .config/nightglass/presets/mine.lua"), first);
}

TEST(a_long_stack_scrolls_to_the_focus) {
    open_panel("for _ = 1, 100 do fx.add('invert', { enabled = false }) end");
    play_driver_press_keys("End PageUp");
    Rect row = get_part_rect(get_model()->focus.id, PART_ROW);
    ck_assert_int_gt(get_model()->focus.id.pass, 90);
    ck_assert_int_eq(rect_intersect(row, get_model()->layout.viewport).height, row.height);
    play_driver_move_pointer(row.x, row.y);
    play_driver_send_event((InputEvent){.kind = INPUT_WHEEL, .y = 1000});
    ck_assert_int_eq(get_model()->pages.scroll, 0);
}

TEST(reload_closes_the_option_list_of_a_removed_parameter) {
    open_panel(SCRIPT);
    focus_param("blend", "texture");
    play_driver_press_keys("Enter");
    scratch_write_file("script.lua", "fx.add('invert', { name = 'blend' })");
    ck_assert_int_gt(play_driver_run_frames(0.2), 0);
    ck_assert_str_eq(get_pass_order(), "blend");
    ck_assert_int_eq(get_model()->pages.current, PAGE_STACK);
}

TEST_EACH(random_input_retains_a_valid_focus_and_draws_inside_the_bounds, 3) {
    static const char *const keys[] = {
        "Up",        "Down",          "Down",  "Down",     "Left",    "Right",
        "Right",     "Enter",         "Space", "Insert",   "Ctrl+Up", "Ctrl+Down",
        "Backspace", "Delete Delete", "]",     "PageDown", "Esc",     "Home"};
    open_panel(SCRIPT);
    g_autoptr(GRand) random = g_rand_new_with_seed(_i);
    g_auto(ng_image) frame = {};
    ck_assert(ng_image_create(&frame, 640, 360, nullptr));
    Canvas canvas = canvas_from_image(&frame);
    for (int step = 0; step < 600; step++) {
        int x = g_rand_int_range(random, 0, 300), y = g_rand_int_range(random, 0, 360);
        int kind = g_rand_int_range(random, 0, 8);
        if (kind < 2)
            play_driver_set_button(x, y, kind);
        else if (kind == 2)
            play_driver_move_pointer(x, y);
        else
            play_driver_press_keys(keys[g_rand_int_range(random, 0, G_N_ELEMENTS(keys))]);
        if (!play->tools.is_active[UI_COMMAND_PANEL])
            tools_run_command(&play->tools, UI_COMMAND_PANEL);
        panel_draw(play->tools.panel, &canvas);
    }
    ck_assert_ptr_nonnull(panel_model_get_focused(get_model()));
    int outside_count = 0;
    for (int y = 0; y < frame.height; y++)
        for (int x = 0; x < frame.width; x++)
            outside_count += ng_image_row(&frame, y)[x] &&
                             !rect_contains_point(panel_get_bounds(play->tools.panel), x, y);
    ck_assert_int_eq(outside_count, 0);
}

TEST(idle_passes_are_hidden_until_requested) {
    open_panel("fx.add('sepia').scale.mix = 0 fx.add('invert') fx.add('fog').scale.mix = 0 "
               "fx.add('blend')");
    play_driver_press_keys("Ctrl+Down");
    ck_assert_str_eq(get_pass_order(), "sepia fog blend invert");
    play_driver_press_keys("Down Enter Home Down Down Space");
    ck_assert(!pass_is_enabled(stack_find_pass(get_stack(), "sepia")));
}
