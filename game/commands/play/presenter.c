#include "commands/play/presenter.h"

#include "base/clock.h"
#include "base/paths.h"
#include "commands/play/screenshot.h"
#include "image/image_file.h"
#include "ui/overlay.h"

/* A taller window is drawn at an integer fraction of its size, unless --size asks for more. */
constexpr int MAX_FRAME_HEIGHT = 1440;

void presenter_clear(Presenter *presenter) {
    frame_statistics_clear(&presenter->statistics);
    ng_image_destroy(&presenter->window_frame);
    ng_image_destroy(&presenter->session_frame);
}

bool presenter_resize(Presenter *presenter, GError **error) {
    int width;
    int height;
    window_get_pixel_size(presenter->window, &width, &height);
    int max_height = MAX(MAX_FRAME_HEIGHT, presenter->requested_height);
    int divisor = MAX((height + max_height - 1) / max_height, 1);
    divisor *= presenter->settings->half_resolution ? 2 : 1;
    divisor = session_get_world(presenter->session) ? divisor : 1;
    while (!window_supports_frame_size(presenter->window, MAX(width / divisor, 1),
                                       MAX(height / divisor, 1)))
        divisor++;
    width = MAX(width / divisor, 1);
    height = MAX(height / divisor, 1);
    if (!session_resize(presenter->session, width, height, error))
        return false;
    presenter->theme = theme_from_frame_size(presenter->theme.font, width, height);
    panel_set_theme(presenter->tools->panel, &presenter->theme);
    return image_resize(&presenter->window_frame, width, height, error);
}

static void save_screenshot(Notifications *notifications, const ng_image *frame) {
    GError *failure = nullptr;
    g_autofree char *directory = paths_get_user_config("screenshots");
    g_autofree char *path = screenshot_save(directory, frame, &failure);
    notifications_warn(notifications, failure);
    if (path)
        notifications_show_toast(notifications, "Screenshot: %s", path);
}

static double get_split_fraction(const Presenter *presenter) {
    const Tools *tools = presenter->tools;
    const FrameRenderer *renderer = &presenter->session->renderer;
    if (tools->is_active[UI_COMMAND_COMPARE] || !tools->is_active[UI_COMMAND_SPLIT])
        return tools->is_active[UI_COMMAND_COMPARE];
    return split_view_get_fraction(&tools->split_view, (double)renderer->width / renderer->height,
                                   (double)presenter->theme.width / presenter->theme.height);
}

/* The effects run on an image at its own size, and the result is letterboxed. */
static bool draw_session(Presenter *presenter, GError **error) {
    Tools *tools = presenter->tools;
    FrameRenderer *renderer = &presenter->session->renderer;
    bool is_same_size = renderer->width == presenter->window_frame.width &&
                        renderer->height == presenter->window_frame.height;
    ng_image *frame = is_same_size ? &presenter->window_frame : &presenter->session_frame;
    renderer->split_fraction = get_split_fraction(presenter);
    renderer->shows_hud = !menu_is_open(tools->flow->menu) && !tools->is_active[UI_COMMAND_HELP] &&
                          !tools->is_active[UI_COMMAND_PANEL];
    if (!image_resize(frame, renderer->width, renderer->height, error) ||
        !session_draw(presenter->session, frame, error))
        return false;
    if (tools->is_screenshot_requested)
        save_screenshot(&presenter->session->notifications, frame);
    tools->is_screenshot_requested = false;
    if (!is_same_size)
        window_letterbox_image(frame, &presenter->window_frame);
    return true;
}

/* They go in the region to the right of the panel. */
static void draw_notifications(const Presenter *presenter) {
    const Notifications *notifications = &presenter->session->notifications;
    const FrameStatistics *statistics = &presenter->statistics;
    ng_image region = presenter->window_frame;
    int left = MIN(tools_get_panel_edge(presenter->tools), region.width / 2);
    region.pixels += left;
    region.width -= left;
    Canvas canvas = canvas_from_image(&region);
    Theme theme = presenter->theme;
    theme.width = region.width;
    if (presenter->session->renderer.allows_hud)
        toast_queue_draw(&notifications->toasts, &canvas, &theme);
    if (presenter->tools->is_active[UI_COMMAND_FRAME_TIME] && statistics->mean_interval > 0)
        overlay_draw_frame_time(&canvas, &theme, 1000 * statistics->mean_duration,
                                1 / statistics->mean_interval);
    if (notifications->error)
        overlay_draw_error_banner(&canvas, &theme, notifications->error);
}

static void draw_overlays(Presenter *presenter) {
    const Tools *tools = presenter->tools;
    Canvas canvas = canvas_from_image(&presenter->window_frame);
    KeyHints keys = frame_renderer_get_key_hints(&presenter->session->renderer,
                                                 session_get_bindings(presenter->session));
    if (tools->is_active[UI_COMMAND_SPLIT] && !tools->is_active[UI_COMMAND_COMPARE])
        split_view_draw(&tools->split_view, &canvas, &presenter->theme);
    if (tools->is_active[UI_COMMAND_HELP])
        help_draw_overlay(&canvas, &presenter->theme, &keys);
    else if (tools->is_active[UI_COMMAND_PANEL])
        panel_draw(tools->panel, &canvas);
    else if (tools_is_menu_visible(tools))
        menu_draw(tools->flow->menu, &presenter->window_frame, &keys);
    draw_notifications(presenter);
}

bool presenter_present_frame(Presenter *presenter, double start_time, GError **error) {
    FrameTimestamps frame = {.started = start_time};
    if (!presenter_resize(presenter, error) || !draw_session(presenter, error))
        return false;
    frame.composed = clock_get_seconds();
    draw_overlays(presenter);
    frame.overlaid = clock_get_seconds();
    if (!window_present_frame(presenter->window, &presenter->window_frame, error))
        return false;
    frame.presented = clock_get_seconds();
    frame_statistics_add_frame(&presenter->statistics, frame);
    return true;
}
