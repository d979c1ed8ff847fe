#include "session/dropped_file.h"

#include "effect_stack/asset_cache.h"
#include "effect_stack/edits.h"

/* Each dropped LUT replaces the previous one. */
static bool use_lut(Session *session, const char *path, GError **error) {
    Stack *stack = session_get_stack(session);
    if (!stack_load_file(stack, nullptr, path, error))
        return false;
    Pass *pass =
        session->dropped_lut_name ? stack_find_pass(stack, session->dropped_lut_name) : nullptr;
    if (!pass || !g_str_equal(pass_get_effect(pass)->name, "lut"))
        pass = stack_edit_add_pass(stack, "lut", error);
    if (!pass)
        return false;
    g_free(session->dropped_lut_name);
    session->dropped_lut_name = g_strdup(pass_get_name(pass));
    stack_edit_enabled(stack, pass, true);
    return stack_edit_file(stack, pass, ng_effect_find_param(pass_get_effect(pass), "file"), path,
                           error);
}

bool session_use_file(Session *session, const char *path, GError **error) {
    g_autofree char *lowercase_path = g_ascii_strdown(path, -1);
    g_autofree char *name = g_path_get_basename(path);
    bool succeeded = asset_path_is_lut(path) ? use_lut(session, path, error)
                     : g_str_has_suffix(lowercase_path, ".lua")
                         ? session_add_script(session, path, error)
                         : session_load_image(session, path, error);
    if (succeeded)
        notifications_show_toast(&session->notifications, "Using: %s", name);
    return succeeded;
}
