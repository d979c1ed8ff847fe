/* Reads and writes the user state file, with a three-way merge between processes. */
#include "effect_stack/user_state_store.h"

#include "base/file_lock.h"
#include "base/files.h"
#include "effect_stack/user_state.h"

#include <glib/gstdio.h>
#include <string.h>

constexpr size_t MAX_FILE_BYTES = 16 * MEBIBYTE;

struct UserStateStore {
    char *path;
    GVariant *saved; /* the stack's state at the last restore or save */
};

UserStateStore *user_state_store_create(const char *path) {
    UserStateStore *store = g_new0(UserStateStore, 1);
    store->path = g_strdup(path);
    return store;
}

void user_state_store_destroy(UserStateStore *store) {
    g_clear_pointer(&store->saved, g_variant_unref);
    g_free(store->path);
    g_free(store);
}

/* Returns nullptr without an error if the file does not exist. */
static GVariant *read_state(const char *path, GError **error) {
    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        return nullptr;
    g_autofree char *text = files_read_text(path, MAX_FILE_BYTES, nullptr, error);
    if (!text)
        return nullptr;
    GVariant *state = g_variant_parse(G_VARIANT_TYPE_VARDICT, text, nullptr, nullptr, error);
    if (state)
        return state;
    g_autofree char *backup = g_strconcat(path, ".damaged", nullptr);
    g_rename(path, backup);
    g_prefix_error(error, "%s: the file is damaged, and was renamed to %s: ", path, backup);
    return nullptr;
}

bool user_state_store_restore(UserStateStore *store, Stack *stack, GError **error) {
    GError *failure = nullptr;
    g_autoptr(GVariant) state = read_state(store->path, &failure);
    if (state && !user_state_restore(stack, state, &failure))
        g_prefix_error(&failure, "a panel edit was not restored: ");
    store->saved = user_state_capture(stack, USER_STATE_PERSISTENT);
    if (failure)
        g_propagate_error(error, failure);
    return !failure;
}

static bool is_dictionary(GVariant *value) {
    return value && g_variant_is_of_type(value, G_VARIANT_TYPE_VARDICT);
}

static GVariant *find_entry(GVariant *dictionary, const char *key) {
    return is_dictionary(dictionary) ? g_variant_lookup_value(dictionary, key, nullptr) : nullptr;
}

static GVariant *merge_values(GVariant *base, GVariant *ours, GVariant *theirs);

/* Merges the entries whose keys are in `keys` and not in `skipped`. */
static void merge_entries(GVariantBuilder *merged, GVariant *keys, GVariant *skipped,
                          GVariant *const versions[3]) {
    for (gsize i = 0; is_dictionary(keys) && i < g_variant_n_children(keys); i++) {
        const char *key = nullptr;
        g_variant_get_child(keys, i, "{&sv}", &key, nullptr);
        g_autoptr(GVariant) duplicate = find_entry(skipped, key);
        if (duplicate)
            continue;
        g_autoptr(GVariant) base = find_entry(versions[0], key);
        g_autoptr(GVariant) ours = find_entry(versions[1], key);
        g_autoptr(GVariant) theirs = find_entry(versions[2], key);
        g_autoptr(GVariant) value = merge_values(base, ours, theirs);
        if (value)
            g_variant_builder_add(merged, "{sv}", key, value);
    }
}

/* A three-way merge in which `ours` takes precedence. nullptr is an absent value. */
static GVariant *merge_values(GVariant *base, GVariant *ours, GVariant *theirs) {
    bool is_unchanged = base && ours ? g_variant_equal(base, ours) : base == ours;
    GVariant *selected = is_unchanged ? theirs : ours;
    if (is_unchanged || !is_dictionary(ours) || !is_dictionary(theirs))
        return selected ? g_variant_ref(selected) : nullptr;
    GVariantBuilder merged = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE_VARDICT);
    GVariant *const versions[] = {base, ours, theirs};
    merge_entries(&merged, ours, nullptr, versions);
    merge_entries(&merged, theirs, ours, versions);
    return g_variant_ref_sink(g_variant_builder_end(&merged));
}

bool user_state_store_save(UserStateStore *store, const Stack *stack, GError **error) {
    g_autoptr(GVariant) state = user_state_capture(stack, USER_STATE_PERSISTENT);
    if (g_variant_equal(state, store->saved))
        return true;
    g_autofree char *directory = g_path_get_dirname(store->path);
    if (!files_create_directory(directory, error))
        return false;
    g_autoptr(FileLock) lock = file_lock_acquire(directory, "state");
    if (!lock)
        return files_set_errno_error(store->path, error);
    g_autoptr(GVariant) stored = read_state(store->path, nullptr);
    g_autoptr(GVariant) merged = merge_values(store->saved, state, stored);
    g_autofree char *text = g_variant_print(merged, false);
    if (!files_write(store->path, text, strlen(text), error))
        return false;
    g_variant_unref(store->saved);
    store->saved = g_steal_pointer(&state);
    return true;
}
