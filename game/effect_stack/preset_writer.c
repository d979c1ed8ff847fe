/* Writes the passes, embedded effects and embedded files of a saved preset. */
#include "effect_stack/preset_writer.h"

#include "base/files.h"
#include "base/paths.h"
#include "effect_stack/load_info.h"
#include "effect_stack/lua_text.h"
#include "effect_stack/pass_list.h"
#include "effect_stack/preset_registry.h"
#include "effect_stack/stack_components.h"

#include <string.h>

constexpr size_t LINE_WIDTH = 98;
/* The sandbox's limit for a script. */
constexpr size_t MAX_PRESET_BYTES = 64 * MEBIBYTE;

typedef struct {
    const Stack *stack;
    const PassList *list;
    GString *text;
    GPtrArray *files;   /* ng_asset, in the order of the Lua table `files` */
    GPtrArray *effects; /* ng_effect, in the order of the Lua table `effects` */
} PresetWriter;

/* Appends a reference to `item` in a Lua table, and adds it to `items` if it is new. */
static void append_reference(GString *out, const char *table, GPtrArray *items, const void *item) {
    guint index = items->len;
    if (!g_ptr_array_find(items, item, &index))
        g_ptr_array_add(items, (void *)item);
    g_string_append_printf(out, "%s[%u]", table, index + 1);
}

/* A shipped file is written as a relative path, which stays valid after an upgrade. */
static void append_file(PresetWriter *writer, const ng_asset *asset) {
    g_autofree char *shipped_prefix = paths_get_shipped("assets/");
    const char *path = asset_cache_get_path(stack_get_assets(writer->stack), asset);
    if (g_str_has_prefix(path, shipped_prefix))
        lua_text_append_string(writer->text, path + strlen(shipped_prefix));
    else
        append_reference(writer->text, "files", writer->files, asset);
}

static void append_param(PresetWriter *writer, const Pass *pass, int index, const char *indent) {
    GString *out = writer->text;
    ng_value value = pass_get_value(pass, index);
    g_string_append_c(out, ',');
    gssize break_offset = (gssize)out->len;
    g_string_append_c(out, ' ');
    lua_text_append_key(out, pass_get_param(pass, index)->name);
    g_string_append(out, " = ");
    if (value.asset)
        append_file(writer, value.asset);
    else
        lua_text_append_value(out, pass_get_param(pass, index), value);
    if (strlen(strrchr(out->str, '\n')) > LINE_WIDTH - strlen(" },")) {
        g_string_insert(out, break_offset, indent);
        g_string_insert(out, break_offset, "\n ");
    }
}

static int count_base_passes_named(const GPtrArray *passes, const char *name) {
    int count = 0;
    FOR_EACH (Pass, pass, passes)
        count += !pass->instance && g_str_equal(pass->name, name);
    return count;
}

/* Returns nullptr for a preset's pass that overrides nothing. */
static const Pass *get_base_pass(const Pass *pass) {
    return pass->instance ? pass->original : pass;
}

/* With a name, a pass that overrides nothing would override the base pass of that name. */
static bool is_name_required(const PassList *list, const Pass *pass) {
    return !pass->instance || pass->original ||
           (pass->is_named && count_base_passes_named(list->passes, pass->name) == 0);
}

/* Whether a script, and not the user, has disabled the pass or scaled it to zero, as for the
 * goggles while they are off. The preset must not enable it over an image, nor disable it in the
 * game. */
static bool is_dormant(const Pass *pass) {
    const Pass *base = get_base_pass(pass);
    if (!base || base->is_user_added ||
        pass_is_enabled(pass) != (pass_get_initial_value(base, PASS_ENABLED).v[0] != 0))
        return false;
    return !pass_is_enabled(pass) || pass_is_scaled_to_zero(pass);
}

/* An unedited dormant pass is omitted, unless it fixes the order of moved passes or the ordinals of
 * passes with its name. */
static bool can_omit_pass(const PassList *list, const Pass *pass) {
    FOR_EACH (Pass, other, list->passes)
        if (other->is_user_moved)
            return false;
    return !pass->instance && is_dormant(pass) && !pass_is_edited(pass) &&
           count_base_passes_named(list->passes, pass->name) == 1 &&
           count_base_passes_named(list->removed, pass->name) == 0;
}

static void begin_entry(PresetWriter *writer, const Pass *pass, const char *indent) {
    GString *out = writer->text;
    g_string_append_printf(out, "%s{ ", indent);
    if (effect_registry_get_source(stack_get_effects(writer->stack), pass->effect))
        append_reference(out, "effects", writer->effects, pass->effect);
    else
        lua_text_append_string(out, pass->effect->name);
    if (is_name_required(writer->list, pass)) {
        g_string_append(out, ", name = ");
        lua_text_append_string(out, pass->name);
    }
}

static void append_pass(PresetWriter *writer, const Pass *pass) {
    static const char indent[] = "  ";
    begin_entry(writer, pass, indent);
    const Pass *base = get_base_pass(pass);
    if (base && base->ordinal > 0 && ng_effect_find_param(pass->effect, "occurrence") < 0)
        g_string_append_printf(writer->text, ", occurrence = %d", base->ordinal + 1);
    if (is_dormant(pass))
        g_string_append(writer->text, ", dormant = true");
    else if (!pass_is_enabled(pass))
        append_param(writer, pass, PASS_ENABLED, indent);
    if (pass_get_mix(pass) != 1)
        append_param(writer, pass, PASS_MIX, indent);
    for (int i = 0; i < pass->effect->param_count; i++)
        append_param(writer, pass, i, indent);
    g_string_append(writer->text, " },\n");
}

/* The base pass that `pass` can inherit values from, or nullptr. */
static const Pass *find_inheritable_pass(const PassList *list, const Pass *pass) {
    const Pass *base = get_base_pass(pass);
    bool can_inherit =
        base && base->is_from_load && base->effect == pass->effect && !can_omit_pass(list, pass);
    return can_inherit ? base : nullptr;
}

static void append_inherited_pass(PresetWriter *writer, const Pass *pass, const Pass *base) {
    static const char indent[] = "    ";
    begin_entry(writer, pass, indent);
    for (int i = PASS_FIRST_PARAM; i < pass->effect->param_count; i++)
        if (values_are_equal(pass_get_value(pass, i), pass_get_initial_value(base, i)))
            append_param(writer, pass, i, indent);
    g_string_append(writer->text, " },\n");
}

static void begin_inherited(PresetWriter *writer) {
    const LoadInfo *load = stack_get_load_info(writer->stack);
    GString *out = writer->text;
    g_string_append(out, "  -- While these scripts run, a value above that equals its copy below "
                         "follows them.\n  inherited = {\n    scripts = { ");
    for (guint i = 0; i < load->script_ids->len; i++) {
        g_string_append(out, i ? ", " : "");
        lua_text_append_string(out, load->script_ids->pdata[i]);
    }
    g_string_append_printf(out, " },\n%s", load->is_over_image ? "    image = true,\n" : "");
}

static void append_inherited(PresetWriter *writer) {
    const Stack *stack = writer->stack;
    int pass_count = 0;
    for (int i = 0, count = stack_count_passes(stack); i < count; i++) {
        const Pass *pass = stack_get_pass(stack, i);
        const Pass *base = find_inheritable_pass(writer->list, pass);
        if (!base)
            continue;
        if (pass_count == 0)
            begin_inherited(writer);
        append_inherited_pass(writer, pass, base);
        pass_count++;
    }
    /* Without inherited passes, the scripts still supply newer versions of their effects. */
    if (pass_count == 0 && writer->effects->len > 0)
        begin_inherited(writer);
    if (pass_count > 0 || writer->effects->len > 0)
        g_string_append(writer->text, "  },\n");
}

static void append_excluded_names(GString *out, const PassList *list) {
    const GPtrArray *arrays[] = {list->removed, list->passes};
    bool is_empty = true;
    for (size_t i = 0; i < G_N_ELEMENTS(arrays); i++)
        FOR_EACH (Pass, pass, arrays[i]) {
            if (pass->pipeline_pass && (!pass->is_covered || pass->override))
                continue;
            g_string_append(out, is_empty ? "  without = { " : ", ");
            lua_text_append_string(out, pass->name);
            is_empty = false;
        }
    g_string_append(out, is_empty ? "" : " },\n");
}

static bool append_preset(PresetWriter *writer, const char *name, GError **error) {
    const Stack *stack = writer->stack;
    GString *out = writer->text;
    g_string_append(out, "\nfx.preset(");
    lua_text_append_string(out, name);
    g_string_append_printf(out, ", {\n  version = %d,\n  ordered = true,\n", PRESET_VERSION);
    g_string_append(out, "  exposure = ");
    lua_text_append_number(out, stack_get_exposure(stack));
    g_string_append(out, ",\n");
    append_excluded_names(out, writer->list);
    int pass_count = 0;
    for (int i = 0, count = stack_count_passes(stack); i < count; i++) {
        if (can_omit_pass(writer->list, stack_get_pass(stack, i)))
            continue;
        append_pass(writer, stack_get_pass(stack, i));
        pass_count++;
    }
    append_inherited(writer);
    g_string_append(out, "})\n");
    return pass_count <= STACK_MAX_PASSES ||
           error_set(error, "the stack has %d passes, and the limit for a preset is %d", pass_count,
                     STACK_MAX_PASSES);
}

static void append_embedded_effects(GString *out, const PresetWriter *writer) {
    for (guint i = 0; i < writer->effects->len; i++) {
        const EffectSource *source =
            effect_registry_get_source(stack_get_effects(writer->stack), writer->effects->pdata[i]);
        g_string_append_printf(out, "%s\neffects[%u] = fx.embed_effect(",
                               i ? "" : "\nlocal effects = {}", i + 1);
        lua_text_append_string(out, source->name);
        g_string_append_printf(out, ", %s)", source->definition);
    }
}

static bool append_embedded_files(GString *out, const PresetWriter *writer) {
    const AssetCache *assets = stack_get_assets(writer->stack);
    for (guint i = 0; i < writer->files->len && out->len <= MAX_PRESET_BYTES; i++) {
        g_autofree char *name =
            g_path_get_basename(asset_cache_get_path(assets, writer->files->pdata[i]));
        GBytes *contents = asset_cache_get_contents(assets, writer->files->pdata[i]);
        if (!contents || g_bytes_get_size(contents) > MAX_PRESET_BYTES)
            return false;
        g_autofree char *base64 =
            g_base64_encode(g_bytes_get_data(contents, nullptr), g_bytes_get_size(contents));
        g_string_append_printf(out, "%s\nfiles[%u] = fx.embed_file(", i ? "" : "\nlocal files = {}",
                               i + 1);
        lua_text_append_string(out, name);
        g_string_append_printf(out, ", \"%s\")", base64);
    }
    return true;
}

char *preset_writer_serialize_stack(const Stack *stack, const char *name, GError **error) {
    g_autoptr(GString) body = g_string_new("");
    g_autoptr(GPtrArray) files = g_ptr_array_new();
    g_autoptr(GPtrArray) effects = g_ptr_array_new();
    PresetWriter writer = {stack, stack_get_pass_list(stack), body, files, effects};
    if (!append_preset(&writer, name, error))
        return nullptr;
    g_autoptr(GString) out = g_string_new("-- A Nightglass preset. Edit it freely.");
    append_embedded_effects(out, &writer);
    bool has_all_files = append_embedded_files(out, &writer);
    g_string_append(out, body->str);
    if (has_all_files && out->len <= MAX_PRESET_BYTES)
        return g_string_free(g_steal_pointer(&out), false);
    error_set(error, "with its images and LUTs, the preset is larger than the limit of %zu MiB",
              MAX_PRESET_BYTES / MEBIBYTE);
    return nullptr;
}
