#include "session/state_saver.h"

#include "base/paths.h"
#include "effect_stack/edits.h"

constexpr int HASH_DIGIT_COUNT = 12;
constexpr double AUTOSAVE_INTERVAL_SECONDS = 0.5;

void state_saver_clear(StateSaver *saver) {
    g_clear_pointer(&saver->store, user_state_store_destroy);
}

/* Edits belong to the scripts that made their passes, so each set of scripts has a file. */
static char *get_state_path(const ScriptLoadOptions *options, bool has_world) {
    g_autoptr(GString) name = g_string_new(has_world ? "state/game" : "state/image");
    g_autoptr(GChecksum) hash = g_checksum_new(G_CHECKSUM_SHA1);
    for (int i = 0; i < options->source_count; i++) {
        g_autofree char *id = script_format_source_id(options->sources[i]);
        g_checksum_update(hash, (const guchar *)id, -1);
    }
    if (options->source_count > 0)
        g_string_append_printf(name, "-%.*s", HASH_DIGIT_COUNT, g_checksum_get_string(hash));
    return paths_get_user_config(g_string_append(name, ".txt")->str);
}

void state_saver_restore(StateSaver *saver, const ScriptLoadOptions *options) {
    g_autofree char *path = get_state_path(options, saver->content->world);
    Stack *stack = script_get_stack(saver->content->script);
    GError *failure = nullptr;
    saver->store = user_state_store_create(path);
    user_state_store_restore(saver->store, stack, &failure);
    notifications_warn(saver->notifications, failure);
    if (stack_is_edited(stack))
        notifications_show_toast(saver->notifications, "Panel edits: restored");
}

bool state_saver_save(StateSaver *saver, GError **error) {
    return !saver->store ||
           user_state_store_save(saver->store, script_get_stack(saver->content->script), error);
}

void state_saver_autosave(StateSaver *saver, double now) {
    if (now < saver->next_autosave_time)
        return;
    saver->next_autosave_time = now + AUTOSAVE_INTERVAL_SECONDS;
    /* Waiting for the disk would make a slider stutter while it is dragged. */
    unsigned edit_count = stack_get_edit_count(script_get_stack(saver->content->script));
    bool is_editing = edit_count != saver->edit_count;
    saver->edit_count = edit_count;
    GError *failure = nullptr;
    if (is_editing || state_saver_save(saver, saver->has_reported_failure ? nullptr : &failure))
        return;
    notifications_warn(saver->notifications, failure);
    saver->has_reported_failure = true;
}
