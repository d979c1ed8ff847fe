/* The platform layer on SDL's dummy display, with synthetic events and a virtual gamepad. */
#include <SDL.h>

#include "platform/input.h"
#include "support/images.h"
#include "support/suite.h"

static Window *window;
static Input *input;

static void close_window(void) {
    input_close(input);
    window_close(window);
    SDL_Quit();
}

static void skip_events(void) {
    for (InputEvent event; input_poll_event(input, &event);)
        continue;
}

static void open_window(void) {
    SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, "dummy", SDL_HINT_OVERRIDE);
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    window = window_open(400, 200, nullptr);
    ck_assert_ptr_nonnull(window);
    input = input_open(window);
    atexit(close_window);
    skip_events();
}

/* A poll stops at the end of SDL's last batch, so there may be an empty one first. */
static bool poll_event(InputEvent *event) {
    for (int attempt = 0; attempt < 2; attempt++)
        if (input_poll_event(input, event))
            return true;
    return false;
}

static InputEvent read_next_event(void) {
    InputEvent event;
    ck_assert(poll_event(&event));
    return event;
}

static InputEvent translate_event(SDL_Event raw) {
    SDL_PushEvent(&raw);
    return read_next_event();
}

static void expect_button(const char *name, bool is_down) {
    InputEvent event = read_next_event();
    ck_assert_str_eq(event.name, name);
    ck_assert_int_eq(event.is_down, is_down);
}

static const struct {
    SDL_Scancode scancode;
    SDL_Keycode keycode;
    const char *name, *physical_name;
} keys[] = {
    {SDL_SCANCODE_G, 'g', "G", "G"},
    {SDL_SCANCODE_G, 0x43f, "G", "G"}, /* Russian */
    {SDL_SCANCODE_A, 'q', "Q", "A"},   /* AZERTY */
    {SDL_SCANCODE_6, '-', "6", "6"},   /* AZERTY */
    {SDL_SCANCODE_RETURN, SDLK_RETURN, "Enter", "Enter"},
    {SDL_SCANCODE_CAPSLOCK, SDLK_ESCAPE, "Esc", "CapsLock"},
    {SDL_SCANCODE_RSHIFT, SDLK_RSHIFT, "Shift", "Shift"},
    {SDL_SCANCODE_F12, SDLK_F12, "F12", "F12"},
};

TEST_EACH(keys_are_named_by_letter_and_by_us_position, G_N_ELEMENTS(keys)) {
    open_window();
    SDL_Keysym key = {.scancode = keys[_i].scancode, .sym = keys[_i].keycode};
    InputEvent event = translate_event((SDL_Event){
        .key = {.type = SDL_KEYDOWN, .state = SDL_PRESSED, .repeat = 1, .keysym = key}});
    ck_assert_str_eq(event.name, keys[_i].name);
    ck_assert_str_eq(event.physical_name, keys[_i].physical_name);
    ck_assert(event.is_down && event.is_repeat);
}

static void push_motion(int right) {
    SDL_PushEvent(&(SDL_Event){.motion = {.type = SDL_MOUSEMOTION, .xrel = right}});
}

TEST(first_motion_after_focus_gain_is_dropped) {
    open_window();
    input_capture_mouse(input, true);
    push_motion(1);
    skip_events();
    SDL_Event focus = {.window = {.type = SDL_WINDOWEVENT, .event = SDL_WINDOWEVENT_FOCUS_GAINED}};
    ck_assert_int_eq(translate_event(focus).kind, INPUT_FOCUS_GAINED);
    push_motion(900);
    push_motion(3);
    InputEvent event = read_next_event();
    ck_assert_int_eq(event.kind, INPUT_RELATIVE_MOTION);
    ck_assert_double_eq(event.x, 3);
}

static void present_solid_frame(int width, int height, uint32_t color) {
    ng_image frame = test_image_create_solid(width, height, color);
    ck_assert(window_present_frame(window, &frame, nullptr));
}

static uint32_t read_window_pixel(int x, int y) {
    uint32_t pixel = 0;
    SDL_RenderReadPixels(SDL_GetRenderer(SDL_GetWindowFromID(1)), &(SDL_Rect){x, y, 1, 1},
                         SDL_PIXELFORMAT_RGB888, &pixel, sizeof pixel);
    return pixel & 0xffffff;
}

/* As on a high-DPI screen, where a frame has more pixels than the window has units. */
TEST(pointer_position_is_in_frame_pixels) {
    open_window();
    present_solid_frame(400, 400, 0xff102030);
    ck_assert_uint_eq(read_window_pixel(99, 100), 0);
    ck_assert_uint_eq(read_window_pixel(100, 100), 0x102030);
    InputEvent event =
        translate_event((SDL_Event){.motion = {.type = SDL_MOUSEMOTION, .x = 150, .y = 100}});
    ck_assert_double_eq(event.x, 100);
    ck_assert_double_eq(event.y, 200);
}

TEST(present_respects_the_frame_stride) {
    open_window();
    ng_image frame = test_image_create_noise(417, 200, 1);
    frame.width = 400;
    ck_assert(window_present_frame(window, &frame, nullptr));
    ck_assert_uint_eq(read_window_pixel(399, 199), ng_image_row(&frame, 199)[399] & 0xffffff);
}

TEST(texture_is_recreated_after_a_device_reset) {
    open_window();
    present_solid_frame(400, 200, 0xff0000ff);
    SDL_PushEvent(&(SDL_Event){.type = SDL_RENDER_DEVICE_RESET});
    /* A software texture would survive, so check that it was freed. */
    int allocation_count = SDL_GetNumAllocations();
    ck_assert_int_eq(read_next_event().kind, INPUT_REDRAW);
    ck_assert_int_lt(SDL_GetNumAllocations(), allocation_count);
    present_solid_frame(400, 200, 0xff00ff00);
    ck_assert_uint_eq(read_window_pixel(399, 199), 0x00ff00);
}

static SDL_Joystick *attach_gamepad(void) {
    int index = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX,
                                          SDL_CONTROLLER_BUTTON_MAX, 0);
    skip_events();
    skip_events();
    SDL_Joystick *pad = SDL_JoystickFromInstanceID(SDL_JoystickGetDeviceInstanceID(index));
    ck_assert_msg(pad, "the gamepad was not opened");
    return pad;
}

TEST(gamepads_can_be_hotplugged) {
    open_window();
    /* In the later rounds, the pad's instance id is no longer its index. */
    for (int round = 0; round < 3; round++) {
        SDL_Joystick *pad = attach_gamepad();
        SDL_JoystickID id = SDL_JoystickInstanceID(pad);
        SDL_JoystickSetVirtualButton(pad, SDL_CONTROLLER_BUTTON_A, SDL_PRESSED);
        expect_button("PadA", true);
        SDL_JoystickDetachVirtual(SDL_NumJoysticks() - 1);
        expect_button("PadA", false);
        skip_events();
        ck_assert_ptr_null(SDL_GameControllerFromInstanceID(id));
    }
}

TEST(sticks_have_a_dead_zone_and_button_hysteresis) {
    open_window();
    SDL_Joystick *pad = attach_gamepad();
    InputEvent event;
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_LEFTY, -4000);
    ck_assert(!poll_event(&event));
    ck_assert_double_eq(input_read_sticks(input).move.up, 0);
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_LEFTY, SDL_JOYSTICK_AXIS_MIN);
    expect_button("StickUp", true);
    ck_assert_double_eq_tol(input_read_sticks(input).move.up, 1, 1e-9);
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_LEFTY, -16000);
    ck_assert(!poll_event(&event));
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_LEFTY, 0);
    expect_button("StickUp", false);
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, SDL_JOYSTICK_AXIS_MAX);
    expect_button("PadRightTrigger", true);
}
