#include "session/frame_renderer.h"

#include "base/clock.h"
#include "image/image_file.h"
#include "ui/hud.h"

constexpr uint32_t OPAQUE_ALPHA = 0xff000000u;
/* An ordinary frame ends before the first poll. */
constexpr double INTERRUPT_POLL_SECONDS = 0.25;

void frame_renderer_clear(FrameRenderer *renderer) {
    ng_image_destroy(&renderer->scene.color);
    ng_image_destroy(&renderer->scene.planes);
    g_clear_pointer(&renderer->key_hints, g_array_unref);
}

bool frame_renderer_resize(FrameRenderer *renderer, int width, int height, GError **error) {
    if (width == renderer->width && height == renderer->height)
        return true;
    ng_error cause;
    if (!ng_size_check(width, height, &cause))
        return error_set_from_engine(error, &cause);
    renderer->width = width;
    renderer->height = height;
    renderer->frame_count_at_size = 0;
    return true;
}

KeyHints frame_renderer_get_key_hints(FrameRenderer *renderer, const Bindings *bindings) {
    int count = bindings_get_count(bindings);
    if (!renderer->key_hints)
        renderer->key_hints = g_array_new(false, false, sizeof(KeyHint));
    KeyHint *hints = (KeyHint *)g_array_set_size(renderer->key_hints, count)->data;
    for (int i = 0; i < count; i++) {
        const BindingInfo *binding = bindings_get_info(bindings, i);
        const char *key = renderer->get_key_label
                              ? renderer->get_key_label(binding, renderer->key_label_context)
                              : binding->key;
        hints[i] = (KeyHint){key, binding->action, binding->label};
    }
    return (KeyHints){hints, count, bindings_is_gamepad_preferred(bindings)};
}

static bool draw_scene(FrameRenderer *renderer, FrameInputs inputs, ng_frame *frame,
                       GError **error) {
    *frame = (ng_frame){.color = inputs.image->pixels ? *inputs.image : renderer->stream_frame};
    if (!inputs.world && frame->color.pixels)
        return true;
    if (!image_resize(&renderer->scene.color, renderer->width, renderer->height, error) ||
        !image_resize(&renderer->scene.planes, renderer->width, renderer->height, error))
        return false;
    *frame = renderer->scene;
    inputs.view.exposure =
        stack_get_scaled_exposure(script_get_stack(inputs.script)) * renderer->brightness;
    /* A stream is black until its first frame arrives. */
    if (inputs.world)
        render_draw(renderer->cache->renderer, inputs.world, inputs.view, frame);
    return true;
}

static bool poll_interrupt(void *context) {
    FrameRenderer *renderer = context;
    double now = clock_get_seconds();
    if (now - renderer->last_interrupt_poll < INTERRUPT_POLL_SECONDS)
        return false;
    renderer->last_interrupt_poll = now;
    return renderer->is_interrupted();
}

static bool run_pipeline(FrameRenderer *renderer, FrameInputs inputs, const ng_frame *frame,
                         const ng_image *output, GError **error) {
    Stack *stack = script_get_stack(inputs.script);
    ng_pipeline *pipeline = stack_get_pipeline(stack);
    if (!stack_apply(stack, error))
        return false;
    /* Disabled passes allocate on the second frame at a size, so that neither start-up nor each
     * step of a window resize waits for them. */
    renderer->frame_count_at_size = MIN(renderer->frame_count_at_size + 1, 3);
    if (renderer->is_interactive && renderer->frame_count_at_size == 2)
        ng_pipeline_reserve(pipeline, renderer->width, renderer->height, nullptr);
    renderer->last_interrupt_poll = clock_get_seconds();
    ng_pipeline_set_interrupt(pipeline, renderer->is_interrupted ? poll_interrupt : nullptr,
                              renderer);
    ng_pipeline_set_profiling(pipeline, renderer->is_profiling);
    ng_error cause;
    return ng_pipeline_run(pipeline, frame, output, inputs.effect_time, &cause) ||
           error_set_from_engine(error, &cause);
}

static void copy_left_columns(const ng_image *source, const ng_image *output, double fraction) {
    int column_count = (int)(CLAMP(fraction, 0, 1) * output->width + 0.5);
    for (int y = 0; column_count > 0 && y < output->height; y++) {
        const uint32_t *source_row = ng_image_row(source, y);
        uint32_t *output_row = ng_image_row(output, y);
        for (int x = 0; x < column_count; x++)
            output_row[x] = source_row[x] | OPAQUE_ALPHA;
    }
}

static bool draw_effects(FrameRenderer *renderer, FrameInputs inputs, const ng_frame *frame,
                         const ng_image *output, GError **error) {
    Notifications *notifications = renderer->notifications;
    GError *failure = nullptr;
    bool succeeded = run_pipeline(renderer, inputs, frame, output, &failure);
    if (!notifications_handle_error(notifications, ERROR_IN_EFFECTS, failure, error))
        return false;
    if (succeeded && notifications->error_origin == ERROR_IN_EFFECTS)
        notifications_clear_error(notifications);
    copy_left_columns(&frame->color, output, succeeded ? renderer->split_fraction : 1);
    return true;
}

static bool draw_hud(FrameRenderer *renderer, FrameInputs inputs, const ng_image *output,
                     GError **error) {
    const Notifications *notifications = renderer->notifications;
    bool has_prompt = notifications->prompt_seconds > 0;
    if (!renderer->allows_hud || !renderer->shows_hud ||
        !(inputs.world || (renderer->is_interactive && has_prompt)))
        return true;
    Font *font = session_cache_load_font(renderer->cache, error);
    if (!font)
        return false;
    Canvas canvas = canvas_from_image(output);
    Theme theme = theme_from_frame_size(font, output->width, output->height);
    KeyHints keys = frame_renderer_get_key_hints(renderer, script_get_bindings(inputs.script));
    WorldState state = script_get_game_state(inputs.script)->world;
    if (has_prompt)
        state.prompt = notifications->prompt;
    if (inputs.world)
        hud_draw_state(&canvas, &theme, &state, &keys);
    else
        hud_draw_prompt(&canvas, &theme, &keys, state.prompt);
    /* The window draws its toasts later, over its menus. */
    if (!renderer->is_interactive)
        toast_queue_draw(&notifications->toasts, &canvas, &theme);
    return true;
}

static double take_lap_milliseconds(double *start_time) {
    double previous = *start_time;
    *start_time = clock_get_seconds();
    return 1000 * (*start_time - previous);
}

bool frame_renderer_draw(FrameRenderer *renderer, FrameInputs inputs, const ng_image *output,
                         GError **error) {
    double start_time = clock_get_seconds();
    ng_frame frame;
    if (!draw_scene(renderer, inputs, &frame, error))
        return false;
    renderer->timings.scene = take_lap_milliseconds(&start_time);
    if (!draw_effects(renderer, inputs, &frame, output, error))
        return false;
    renderer->timings.effects = take_lap_milliseconds(&start_time);
    bool succeeded = draw_hud(renderer, inputs, output, error);
    renderer->timings.hud = take_lap_milliseconds(&start_time);
    return succeeded;
}
