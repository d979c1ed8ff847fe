/* Loads the profile, and merges changes into its INI file. */
#include "save/profile.h"

#include "base/file_lock.h"
#include "base/files.h"
#include "save/ini_document.h"
#include "save/level_key.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

constexpr int PROFILE_VERSION = 1;
#define HEADER_SECTION "nightglass"
#define SETTINGS_SECTION "settings"
#define LEVEL_PREFIX "level "

struct Profile {
    char *path;
    Settings settings;
    Settings saved_settings; /* as of the last load or save */
    GHashTable *records;     /* level key to LevelRecord */
    GPtrArray *unsaved_wins; /* level keys */
};

static Profile *create_profile(void) {
    Profile *profile = g_new0(Profile, 1);
    profile->records = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    profile->unsaved_wins = g_ptr_array_new_with_free_func(g_free);
    for (int i = 0; i < SETTING_COUNT; i++)
        setting_set_value(&setting_table[i], &profile->settings, setting_table[i].default_value);
    return profile;
}

void profile_free(Profile *profile) {
    if (!profile)
        return;
    g_hash_table_unref(profile->records);
    g_ptr_array_unref(profile->unsaved_wins);
    g_free(profile->path);
    g_free(profile);
}

Settings *profile_get_settings(Profile *profile) {
    return &profile->settings;
}

static LevelRecord find_record(const Profile *profile, const char *level_key) {
    const LevelRecord *record = g_hash_table_lookup(profile->records, level_key);
    return record ? *record : (LevelRecord){};
}

/* Returns whether `ticks`, which is 0 for no time, is a new best time. */
static bool merge_win(Profile *profile, const char *level_key, int ticks) {
    LevelRecord record = find_record(profile, level_key);
    bool is_best = ticks > 0 && (record.best_ticks == 0 || ticks < record.best_ticks);
    record = (LevelRecord){.won = true, .best_ticks = is_best ? ticks : record.best_ticks};
    g_hash_table_replace(profile->records, g_strdup(level_key), g_memdup2(&record, sizeof record));
    return is_best;
}

LevelRecord profile_get_record(const Profile *profile, const char *level) {
    g_autofree char *level_key = level_key_create(level);
    return find_record(profile, level_key);
}

bool profile_record_win(Profile *profile, const char *level, int ticks, bool assisted) {
    char *level_key = level_key_create(level);
    g_ptr_array_add(profile->unsaved_wins, level_key);
    return merge_win(profile, level_key, assisted ? 0 : ticks);
}

/* Parses true and false as 1 and 0. Returns NAN for invalid text. */
static double parse_value(const char *text) {
    bool is_true = g_ascii_strcasecmp(text, "true") == 0;
    if (is_true || g_ascii_strcasecmp(text, "false") == 0)
        return is_true;
    char *end;
    double value = g_ascii_strtod(text, &end);
    return end == text || *end || !isfinite(value) ? NAN : value;
}

/* The level key of a section header, or nullptr for any other line. */
static char *parse_level_key(const IniLine *line) {
    if (line->kind != INI_SECTION || !g_str_has_prefix(line->name, LEVEL_PREFIX))
        return nullptr;
    g_autofree char *level = g_uri_unescape_string(line->name + strlen(LEVEL_PREFIX), nullptr);
    return level ? level_key_create(level) : nullptr;
}

/* This and the next return false for a known key with an invalid value. */
static bool read_setting(Profile *profile, const IniLine *entry) {
    for (int i = 0; i < SETTING_COUNT; i++) {
        if (!g_str_equal(entry->name, setting_table[i].key))
            continue;
        double value = parse_value(entry->value);
        if (isnan(value))
            return false;
        setting_set_value(&setting_table[i], &profile->settings, value);
    }
    return true;
}

static bool read_record_field(Profile *profile, const char *level_key, const IniLine *entry) {
    bool is_time = g_str_equal(entry->name, "best_ticks");
    if (!is_time && !g_str_equal(entry->name, "won"))
        return true;
    double value = parse_value(entry->value);
    if (isnan(value) || value < 0 || value > G_MAXINT)
        return false;
    if (value > 0)
        merge_win(profile, level_key, is_time ? (int)value : 0);
    return true;
}

/* Returns the number of the first invalid line, or 0. */
static int read_document(Profile *profile, const IniDocument *document) {
    int invalid_line = 0;
    bool is_in_settings = false;
    g_autofree char *level_key = nullptr;
    for (guint i = 0; i < document->lines->len; i++) {
        const IniLine *line = document->lines->pdata[i];
        bool is_valid = line->kind != INI_INVALID;
        if (line->kind == INI_SECTION) {
            is_in_settings = g_str_equal(line->name, SETTINGS_SECTION);
            g_free(level_key);
            level_key = parse_level_key(line);
        } else if (line->kind == INI_ENTRY && is_in_settings) {
            is_valid = read_setting(profile, line);
        } else if (line->kind == INI_ENTRY && level_key) {
            is_valid = read_record_field(profile, level_key, line);
        }
        if (!is_valid && invalid_line == 0)
            invalid_line = (int)i + 1;
    }
    return invalid_line;
}

/* A missing or invalid version line is ignored like any other invalid line. */
static IniDocument *parse_document(const char *text, size_t length, GError **error) {
    g_autoptr(IniDocument) document = ini_parse(text, length);
    const IniLine *version = ini_find_entry(document, HEADER_SECTION, "version");
    if (version && parse_value(version->value) > PROFILE_VERSION)
        error_set(error, "a newer Nightglass wrote it, as version %s", version->value);
    else if (!version && !g_utf8_validate_len(text, length, nullptr))
        error_set(error, "it is not UTF-8 text");
    else
        return g_steal_pointer(&document);
    return nullptr;
}

Profile *profile_parse(const char *text, size_t length, GError **error) {
    g_autoptr(IniDocument) document = parse_document(text, length, error);
    if (!document)
        return nullptr;
    Profile *profile = create_profile();
    read_document(profile, document);
    return profile;
}

static IniDocument *load_document(const char *path, GError **error) {
    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        return ini_parse("", 0);
    size_t length;
    g_autofree char *text = files_read_text(path, MEBIBYTE, &length, error);
    if (!text)
        return nullptr;
    IniDocument *document = parse_document(text, length, error);
    if (!document)
        g_prefix_error(error, "%s: ", path);
    return document;
}

/* Renames the file to the first unused PATH.N.old, and returns a message with the result. */
static char *move_to_backup(const char *path) {
    for (int number = 1;; number++) {
        g_autofree char *backup_path = g_strdup_printf("%s.%d.old", path, number);
        if (g_file_test(backup_path, G_FILE_TEST_EXISTS))
            continue;
        if (rename(path, backup_path) != 0)
            return g_strdup("It could not be renamed, so saving is disabled.");
        g_autofree char *name = g_path_get_basename(backup_path);
        return g_strdup_printf("It was renamed to %s, and progress is reset.", name);
    }
}

Profile *profile_load(const char *path, char **notice) {
    Profile *profile = create_profile();
    profile->path = g_strdup(path);
    g_autoptr(GError) error = nullptr;
    g_autoptr(IniDocument) document = load_document(path, &error);
    int invalid_line = document ? read_document(profile, document) : 0;
    profile->saved_settings = profile->settings;
    *notice = nullptr;
    if (!document) {
        g_autofree char *backup_message = move_to_backup(path);
        *notice = g_strdup_printf("%s. %s", error->message, backup_message);
    } else if (invalid_line > 0) {
        *notice = g_strdup_printf("%s:%d: line ignored; expected KEY=VALUE, with true, false or a "
                                  "number such as 0.5",
                                  path, invalid_line);
    }
    return profile;
}

static bool is_setting_changed(const Profile *profile, const SettingDescriptor *setting) {
    return setting_get_value(setting, &profile->settings) !=
           setting_get_value(setting, &profile->saved_settings);
}

static bool has_unsaved_changes(const Profile *profile) {
    for (int i = 0; i < SETTING_COUNT; i++)
        if (is_setting_changed(profile, &setting_table[i]))
            return true;
    return profile->unsaved_wins->len > 0;
}

static void write_setting(IniDocument *document, const Profile *profile,
                          const SettingDescriptor *setting) {
    if (!is_setting_changed(profile, setting) &&
        ini_find_entry(document, SETTINGS_SECTION, setting->key))
        return;
    char number[G_ASCII_DTOSTR_BUF_SIZE];
    double value = setting_get_value(setting, &profile->settings);
    const char *boolean = value > 0 ? "true" : "false";
    g_ascii_formatd(number, sizeof number, "%g", value);
    ini_set_value(document, SETTINGS_SECTION, setting->key, setting->step > 0 ? number : boolean);
}

/* A section that names the level by another path, such as a relative one, is renamed. */
static void write_record(IniDocument *document, const Profile *profile, const char *level_key) {
    g_autofree char *escaped = g_uri_escape_string(level_key, "/", false);
    g_autofree char *section = g_strconcat(LEVEL_PREFIX, escaped, nullptr);
    for (guint i = 0; i < document->lines->len; i++) {
        g_autofree char *line_key = parse_level_key(document->lines->pdata[i]);
        if (g_strcmp0(line_key, level_key) == 0)
            ini_rename_section(document, document->lines->pdata[i], section);
    }
    g_autofree char *ticks = g_strdup_printf("%d", find_record(profile, level_key).best_ticks);
    ini_set_value(document, section, "won", "true");
    ini_set_value(document, section, "best_ticks", ticks);
}

static void merge_changes(IniDocument *document, Profile *profile) {
    /* Imports other instances' records. Their settings take effect at the next start. */
    Settings settings = profile->settings;
    read_document(profile, document);
    profile->settings = settings;

    g_autofree char *version = g_strdup_printf("%d", PROFILE_VERSION);
    ini_set_value(document, HEADER_SECTION, "version", version);
    for (int i = 0; i < SETTING_COUNT; i++)
        write_setting(document, profile, &setting_table[i]);
    for (guint i = 0; i < profile->unsaved_wins->len; i++)
        write_record(document, profile, profile->unsaved_wins->pdata[i]);
}

bool profile_save(Profile *profile, GError **error) {
    if (!has_unsaved_changes(profile))
        return true;
    g_autofree char *directory = g_path_get_dirname(profile->path);
    if (!files_create_directory(directory, error))
        return false;
    g_autoptr(FileLock) lock = file_lock_acquire(directory, "profile");
    if (!lock)
        return files_set_errno_error(profile->path, error);
    g_autoptr(IniDocument) document = load_document(profile->path, error);
    if (!document)
        return false;
    merge_changes(document, profile);
    g_autoptr(GString) text = ini_serialize(document);
    if (!files_write(profile->path, text->str, text->len, error))
        return false;
    profile->saved_settings = profile->settings;
    g_ptr_array_set_size(profile->unsaved_wins, 0);
    return true;
}
