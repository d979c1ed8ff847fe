#include "session/recorder.h"

#include "base/files.h"
#include "effect_stack/edits.h"
#include "effect_stack/stack_presets.h"

static Stack *get_stack(const Recorder *recorder) {
    return script_get_stack(recorder->content->script);
}

bool recorder_check_path(const char *path, GError **error) {
    return files_check_writable(path, error) &&
           (replay_can_overwrite(path) ||
            error_set(error, "%s: is not a replay, so --record will not write over it", path));
}

void recorder_clear(Recorder *recorder) {
    g_clear_pointer(&recorder->replay, replay_destroy);
    g_clear_pointer(&recorder->path, g_free);
    g_clear_error(&recorder->write_error);
}

void recorder_start(Recorder *recorder, uint64_t seed) {
    if (!recorder->path || !recorder->content->world)
        return;
    recorder->replay = replay_create(recorder->content->source->name, seed);
    recorder->preset_choice_count = stack_get_preset_choice_count(get_stack(recorder));
    script_start_recording(recorder->content->script);
}

/* The panel's choice precedes the key or tick that is being added. */
static void add_preset_choice(Recorder *recorder) {
    const char *preset = stack_get_current_preset(get_stack(recorder));
    unsigned choice_count = stack_get_preset_choice_count(get_stack(recorder));
    if (recorder->preset_choice_count != choice_count)
        replay_add_preset_choice(recorder->replay, preset ? preset : "");
    recorder->preset_choice_count = choice_count;
}

void recorder_add_key(Recorder *recorder, KeyChord chord, bool is_down) {
    if (!recorder->replay)
        return;
    char name[KEY_CHORD_NAME_SIZE];
    add_preset_choice(recorder);
    replay_add_key(recorder->replay, key_chord_format(chord, name), is_down);
}

void recorder_add_tick(Recorder *recorder, const Actions *actions) {
    if (!recorder->replay)
        return;
    add_preset_choice(recorder);
    replay_add_tick(recorder->replay, actions, world_get_checksum(recorder->content->world));
}

static void write_replay(Recorder *recorder) {
    Notifications *notifications = recorder->notifications;
    g_autofree char *path = g_steal_pointer(&recorder->path);
    g_autoptr(GBytes) bundle = script_encode_bundle(recorder->content->script);
    GError *warning = nullptr;
    if (!bundle || !replay_set_script_bundle(recorder->replay, bundle))
        error_set(
            &warning,
            "the scripts' files exceed the limit of %zu MiB, so the replay holds only the input",
            REPLAY_MAX_BUNDLE_BYTES >> 20);
    notifications_warn(notifications, warning);
    if (replay_save(recorder->replay, path, &recorder->write_error))
        notifications_show_toast(notifications, "Recording saved: %s", path);
    else
        notifications_show_toast(notifications, "Recording lost: %s",
                                 recorder->write_error->message);
}

void recorder_stop(Recorder *recorder) {
    if (recorder->replay && replay_get_tick_count(recorder->replay) > 0)
        write_replay(recorder);
    g_clear_pointer(&recorder->replay, replay_destroy);
}

bool recorder_finish(Recorder *recorder, GError **error) {
    if (recorder->replay)
        write_replay(recorder);
    if (recorder->path)
        g_printerr("nightglass: %s: nothing recorded, as no level was played\n", recorder->path);
    bool succeeded = !recorder->write_error;
    if (!succeeded)
        g_propagate_error(error, g_steal_pointer(&recorder->write_error));
    recorder_clear(recorder);
    return succeeded;
}

void recorder_check_edits(Recorder *recorder) {
    recorder->was_tuned = recorder_was_tuned(recorder);
    if (stack_get_edit_count(get_stack(recorder)) != recorder->edit_count)
        recorder_stop(recorder);
    recorder_accept_edits(recorder);
}

void recorder_accept_edits(Recorder *recorder) {
    recorder->edit_count = stack_get_edit_count(get_stack(recorder));
}

bool recorder_was_tuned(const Recorder *recorder) {
    const Stack *stack = get_stack(recorder);
    return recorder->was_tuned || stack_get_current_preset(stack) || stack_is_edited(stack) ||
           stack_get_edit_count(stack) != recorder->edit_count;
}
