/* Composes one frame: the scene, then the effect passes, then the HUD. */
#pragma once

#include "session/cache.h"
#include "session/notifications.h"
#include "ui/help.h"

/* Milliseconds spent on the last frame, and on the ticks that led to it. */
typedef struct {
    double ticks, scene, effects, hud;
} FrameTimings;

/* Returns the text that key hints show for a binding. */
typedef const char *KeyLabelFunction(const BindingInfo *binding, void *context);

typedef struct {
    SessionCache *cache;
    Notifications *notifications;
    bool is_interactive;
    bool (*is_interrupted)(void); /* or nullptr */
    bool allows_hud;

    /* The caller may set these between frames. */
    ng_image stream_frame; /* borrowed until it has been drawn */
    double split_fraction; /* of the width, from the left, that is drawn without effects */
    double brightness;     /* a factor on the exposure */
    bool shows_hud;
    bool is_profiling; /* measures pass_get_milliseconds */
    /* Without one, hints show key names, so that frames do not depend on the keyboard layout. */
    KeyLabelFunction *get_key_label;
    void *key_label_context;

    int width, height;
    FrameTimings timings;
    ng_frame scene;
    int frame_count_at_size;
    double last_interrupt_poll;
    GArray *key_hints;
} FrameRenderer;

typedef struct {
    Script *script;
    const World *world;    /* or nullptr */
    const ng_image *image; /* the scene without a world; a stream's has no pixels */
    SceneView view;        /* the renderer sets `exposure` */
    double effect_time;
} FrameInputs;

void frame_renderer_clear(FrameRenderer *renderer);
bool frame_renderer_resize(FrameRenderer *renderer, int width, int height, GError **error);
/* `output` has the renderer's size, any stride, and is readable. */
bool frame_renderer_draw(FrameRenderer *renderer, FrameInputs inputs, const ng_image *output,
                         GError **error);
/* Valid until the next call. */
KeyHints frame_renderer_get_key_hints(FrameRenderer *renderer, const Bindings *bindings);
