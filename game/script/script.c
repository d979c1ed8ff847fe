/* Owns the objects behind `fx`, `key` and `game`, and connects them. */
#include "script/script.h"

#include "base/file_stamp.h"
#include "effect_stack/load_info.h"
#include "effect_stack/pass_list.h"
#include "effect_stack/reload_merge.h"
#include "effect_stack/stack_components.h"
#include "effect_stack/user_state.h"
#include "script/fx/fx_api.h"
#include "script/hooks.h"
#include "script/key_api.h"
#include "script/sandbox/file_access.h"
#include "script/sandbox/protected_call.h"
#include "script/sandbox/sandbox.h"
#include "script/shader/define.h"

struct Script {
    Sandbox *sandbox;
    bool owns_sandbox;
    SandboxBudget callback_budget;
    FxContext fx;
    GameContext game;
    KeyContext keys;
    SavedPresetLoader saved_presets;
    BundleRecorder *recorder; /* or nullptr */
    ScriptBundle *bundle;     /* or nullptr */
};

static bool load_saved_preset(void *data, const char *name, bool replaces_existing,
                              GError **error) {
    Script *script = data;
    return saved_presets_load_named(&script->saved_presets, name, replaces_existing, error);
}

static void record_asset(void *data, const ng_asset *asset) {
    Script *script = data;
    bundle_recorder_add_asset(script->recorder, script->fx.stack, asset);
}

static void show_preset_toast(void *script, const char *name) {
    requests_add_toast(script_get_requests(script), "Preset: %s", name ? name : "none");
}

static guint count_side_effects(const void *data) {
    const Script *script = data;
    return stack_get_pass_list(script->fx.stack)->passes->len + script->fx.define_count +
           bindings_get_count(script->keys.bindings) + hooks_get_count(script->game.hooks);
}

static void open_api(lua_State *lua, void *data) {
    Script *script = data;
    fx_api_open(lua, &script->fx);
    key_api_open(lua, &script->keys);
    game_api_open(lua, &script->game);
    define_open(lua);
}

Script *script_create(const ng_options *options, Sandbox *sandbox, const Script *previous,
                      GError **error) {
    const Stack *previous_stack = previous ? previous->fx.stack : nullptr;
    Stack *stack = stack_create(options, previous_stack, error);
    if (!stack)
        return nullptr;
    g_autoptr(Script) script = g_new(Script, 1);
    *script = (Script){.sandbox = sandbox ? sandbox : sandbox_create(options->seed),
                       .owns_sandbox = !sandbox,
                       .fx = {.stack = stack,
                              .host = {script, load_saved_preset, record_asset, show_preset_toast}},
                       .game = {.state.world = world_get_state(nullptr), .hooks = hooks_create()},
                       .keys = {bindings_create(), &script->fx, &script->game.requests}};
    script->saved_presets =
        (SavedPresetLoader){.sandbox = script->sandbox,
                            .stack = stack,
                            .previous_stack = previous_stack,
                            .count_side_effects = count_side_effects,
                            .data = script,
                            .pending_paths = g_ptr_array_new_with_free_func(g_free)};
    sandbox_set_file_bundle(script->sandbox, nullptr);
    if (sandbox)
        sandbox_reset(sandbox, options->seed);
    if (!sandbox_call_protected(script->sandbox, open_api, script, 0, error))
        return nullptr;
    return g_steal_pointer(&script);
}

void script_destroy(Script *script) {
    if (!script)
        return;
    if (fx_context_detach(&script->fx, sandbox_get_lua(script->sandbox)))
        sandbox_set_file_bundle(script->sandbox, nullptr);
    stack_destroy(script->fx.stack);
    if (script->owns_sandbox)
        sandbox_destroy(script->sandbox);
    hooks_destroy(script->game.hooks);
    bindings_destroy(script->keys.bindings);
    g_ptr_array_unref(script->saved_presets.pending_paths);
    g_free(script->saved_presets.warning);
    g_clear_pointer(&script->recorder, bundle_recorder_destroy);
    g_clear_pointer(&script->bundle, script_bundle_destroy);
    g_free(script);
}

bool script_load(Script *script, const ScriptLoadOptions *options, GError **error) {
    Stack *stack = script->fx.stack;
    stack_get_load_info(stack)->is_over_image = script->game.state.is_over_image;
    if (options->script_bundle)
        script->bundle = script_bundle_decode(options->script_bundle);
    if (options->is_recorded) {
        script->recorder = bundle_recorder_create();
        script->saved_presets.recorder = script->recorder;
        sandbox_set_script_log(script->sandbox, bundle_recorder_get_files(script->recorder));
    }
    bool is_loaded = script_loader_run(&script->saved_presets, options, script->bundle, error);
    stack_finish_loading(stack);
    const Stack *previous = g_steal_pointer(&script->saved_presets.previous_stack);
    is_loaded = is_loaded && (!previous || stack_merge_previous(stack, previous, error));
    asset_cache_detach_previous(stack_get_assets(stack));
    return is_loaded;
}

const char *script_get_warning(const Script *script) {
    return script->saved_presets.warning;
}

void script_list_files(const Script *script, GPtrArray *paths) {
    file_list_add_all(paths, sandbox_get_dependencies(script->sandbox));
    asset_cache_list_files(stack_get_assets(script->fx.stack), paths);
}

guint script_count_files(const Script *script) {
    return sandbox_get_dependencies(script->sandbox)->len +
           asset_cache_count_entries(stack_get_assets(script->fx.stack));
}

unsigned script_get_access_count(const Script *script) {
    return script->fx.access_count;
}

Sandbox *script_get_sandbox(const Script *script) {
    return script->sandbox;
}

Stack *script_get_stack(const Script *script) {
    return script->fx.stack;
}

Bindings *script_get_bindings(Script *script) {
    return script->keys.bindings;
}

GameState *script_get_game_state(Script *script) {
    return &script->game.state;
}

ScriptRequests *script_get_requests(Script *script) {
    return &script->game.requests;
}

void script_reset_budget(Script *script) {
    script->callback_budget = (SandboxBudget){};
}

static bool dispatch_hooks(Script *script, int type, const Event *event, GError **error) {
    return hooks_dispatch(script->game.hooks, script->sandbox, &script->callback_budget, type,
                          event, error);
}

bool script_dispatch_start(Script *script, GError **error) {
    return dispatch_hooks(script, HOOK_START, nullptr, error);
}

bool script_dispatch_tick(Script *script, GError **error) {
    return dispatch_hooks(script, HOOK_TICK, nullptr, error);
}

bool script_dispatch_event(Script *script, const Event *event, GError **error) {
    return dispatch_hooks(script, event->kind, event, error);
}

bool script_dispatch_key(Script *script, KeyChord chord, bool is_down, GError **error) {
    return key_api_dispatch(&script->keys, script->sandbox, &script->callback_budget, chord,
                            is_down, error);
}

void script_start_recording(Script *script) {
    bundle_recorder_start(script->recorder, script->fx.stack);
}

GBytes *script_encode_bundle(const Script *script) {
    return bundle_recorder_encode(script->recorder, script->fx.stack);
}

bool script_restore_recorded_state(Script *script, GError **error) {
    AssetCache *assets = stack_get_assets(script->fx.stack);
    asset_cache_set_bundle_only(assets, true);
    bool is_restored = user_state_restore(script->fx.stack, script->bundle->user_state, error);
    asset_cache_set_bundle_only(assets, false);
    return is_restored;
}

bool script_save_preset(Script *script, const char *name, GError **error) {
    return saved_presets_save(&script->saved_presets, name, error);
}
