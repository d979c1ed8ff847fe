/* Tests of loading, merging and saving the profile. */
#include <sys/wait.h>
#include <unistd.h>

#include "base/paths.h"
#include "save/profile.h"
#include "support/shell.h"
#include "support/suite.h"

#define SAMPLE "$ROOT/tests/fuzz/seeds/profile/version-1.ini"

static Profile *load_without_notice(const char *name) {
    char *notice;
    Profile *profile = profile_load(scratch_get_path(name), &notice);
    ck_assert_pstr_eq(notice, nullptr);
    return profile;
}

static const char *const text_filters[] = {"cat", "sed 's/$/\\r/'", "sed '1s/^/\\xef\\xbb\\xbf/'",
                                           "head -c -1", "sed 's/=\\(.*\\)/ =\\t\\1 /'"};

TEST_EACH(version_1_round_trips_with_any_whitespace_or_bom, G_N_ELEMENTS(text_filters)) {
    shell_run_checked("%s < " SAMPLE " > p.ini", text_filters[_i]);
    g_autoptr(Profile) profile = load_without_notice("p.ini");
    const Settings *settings = profile_get_settings(profile);
    ck_assert(settings->volume == 0.35 && settings->mouse_speed == 1.6);
    ck_assert(settings->invert_look && settings->calm && !settings->full_screen);
    ck_assert_int_eq(profile_get_record(profile, "dock").best_ticks, 11405);
    ck_assert_int_eq(profile_get_record(profile, "/home/me/café [2].lua").best_ticks, 901);
    ck_assert(profile_get_record(profile, "labs").won &&
              !profile_get_record(profile, "reactor").won);
    profile_get_settings(profile)->volume = 0.5;
    ck_assert(profile_save(profile, nullptr));
    shell_run_checked("diff -w <(sed s/0.35/0.5/ " SAMPLE ") p.ini");
}

TEST(only_a_faster_unassisted_run_sets_a_best_time) {
    g_autoptr(Profile) profile = load_without_notice("p.ini");
    ck_assert(!profile_record_win(profile, "dock", 100, true));
    ck_assert(profile_get_record(profile, "dock").won);
    ck_assert(profile_record_win(profile, "dock", 500, false));
    ck_assert(!profile_record_win(profile, "dock", 500, false));
    ck_assert(!profile_record_win(profile, "dock", 200, true));
    ck_assert(profile_record_win(profile, "dock", 499, false));
    ck_assert_int_eq(profile_get_record(profile, "dock").best_ticks, 499);
}

static const char *const unreadable_files[][2] = {
    {"\xff\xfe[", "not UTF-8"},
    {"[nightglass]\nversion=2\n", "newer"},
};

TEST_EACH(unreadable_file_is_moved_to_a_backup, G_N_ELEMENTS(unreadable_files)) {
    scratch_write_file("p.ini.1.old", "earlier");
    g_autofree char *notice = nullptr;
    g_autoptr(Profile) profile =
        profile_load(scratch_write_file("p.ini", unreadable_files[_i][0]), &notice);
    ck_assert_msg(strstr(notice, unreadable_files[_i][1]) && strstr(notice, "p.ini.2.old"), "%s",
                  notice);
    profile_record_win(profile, "dock", 100, false);
    ck_assert(profile_save(profile, nullptr));
    ck_assert_str_eq(shell_run_checked("cat p.ini.2.old"), unreadable_files[_i][0]);
    ck_assert_str_eq(shell_run_checked("cat p.ini.1.old"), "earlier");
}

TEST(save_does_not_overwrite_a_file_that_became_unreadable) {
    g_autoptr(Profile) profile = load_without_notice("p.ini");
    scratch_write_file("p.ini", "[nightglass]\nversion=2\n");
    profile_record_win(profile, "dock", 100, false);
    ck_assert(!profile_save(profile, nullptr));
    shell_run_checked("grep version=2 p.ini");
}

TEST(two_instances_merge_their_wins) {
    const char *unescaped_name = "a]\n[settings]\nvolume=0 %";
    g_autoptr(Profile) first = load_without_notice("new/directory/p.ini");
    g_autoptr(Profile) second = load_without_notice("new/directory/p.ini");
    profile_record_win(first, "dock", 300, false);
    profile_record_win(second, "dock", 400, false);
    profile_record_win(second, unescaped_name, 700, false);
    ck_assert(profile_save(first, nullptr) && profile_save(second, nullptr));
    g_autoptr(Profile) reloaded = load_without_notice("new/directory/p.ini");
    ck_assert_int_eq(profile_get_record(reloaded, "dock").best_ticks, 300);
    ck_assert_int_eq(profile_get_record(reloaded, unescaped_name).best_ticks, 700);
    ck_assert(profile_get_settings(reloaded)->volume > 0);
}

TEST(two_instances_merge_their_settings) {
    g_autoptr(Profile) first = load_without_notice("p.ini");
    g_autoptr(Profile) second = load_without_notice("p.ini");
    profile_get_settings(first)->volume = 0.7;
    ASSERT_OK(profile_save(first, &error));
    profile_get_settings(second)->full_screen = true;
    ASSERT_OK(profile_save(second, &error));
    profile_get_settings(first)->calm = true;
    ASSERT_OK(profile_save(first, &error));
    g_autoptr(Profile) merged = load_without_notice("p.ini");
    const Settings *settings = profile_get_settings(merged);
    ck_assert(settings->volume == 0.7 && settings->full_screen && settings->calm);
}

TEST(concurrent_processes_lose_no_win) {
    constexpr int PROCESS_COUNT = 4;
    constexpr int WIN_COUNT = 15;
    g_autoptr(Profile) profile = load_without_notice("p.ini");
    for (int process = 0; process < PROCESS_COUNT; process++) {
        if (fork() != 0)
            continue;
        for (int win = 0; win < WIN_COUNT; win++) {
            g_autofree char *level = g_strdup_printf("level_%d_%d", process, win);
            profile_record_win(profile, level, 100, false);
            profile_save(profile, nullptr);
        }
        _exit(0);
    }
    while (wait(nullptr) > 0)
        continue;
    ck_assert_str_eq(shell_run_checked("grep -c best_ticks=100 p.ini; ls -A"), "60\np.ini\n");
}

static const char *const invalid_lines[][2] = {
    {"settings", "volume=0,5"},      {"settings", "volume=nan"},  {"settings", "volume="},
    {"settings", "no separator"},    {"settings", "caf\xe9"},     {"level labs", "best_ticks=1e99"},
    {"level labs", "best_ticks=-1"}, {"level labs", "won=maybe"},
};

TEST_EACH(invalid_line_is_ignored_and_preserved, G_N_ELEMENTS(invalid_lines)) {
    g_autofree char *text =
        g_strdup_printf("[nightglass]\nversion=1\n[%s]\n%s\n[settings]\ncalm=true\n"
                        "[level dock]\nbest_ticks=70\n",
                        invalid_lines[_i][0], invalid_lines[_i][1]);
    g_autofree char *notice = nullptr;
    g_autoptr(Profile) profile = profile_load(scratch_write_file("p.ini", text), &notice);
    ASSERT_MATCHES(notice, "*p.ini:4: line ignored*");
    ck_assert(profile_get_settings(profile)->calm && profile_get_settings(profile)->volume == 0.8);
    ck_assert_int_eq(profile_get_record(profile, "dock").best_ticks, 70);
    profile_record_win(profile, "reactor", 100, false);
    ASSERT_OK(profile_save(profile, &error));
    ck_assert_ptr_nonnull(strstr(shell_run_checked("cat p.ini"), invalid_lines[_i][1]));
    ck_assert_str_eq(shell_run_checked("ls -A"), "p.ini\n");
}

TEST(corrupt_header_or_version_loses_no_record) {
    scratch_write_file("p.ini", "[nightglass]\nversion=one\n[level dock]\nbest_ticks=70\n"
                                "[level labs\nbest_ticks=50\n");
    g_autoptr(Profile) profile = load_without_notice("p.ini");
    ck_assert_int_eq(profile_get_record(profile, "dock").best_ticks, 70);
    ck_assert_int_eq(profile_get_record(profile, "labs").best_ticks, 50);
}

TEST(save_preserves_unknown_keys_sections_and_comments) {
    shell_run_checked("sed -e '1i # mine' -e '/^volume/{s/$/ ; quiet/;a field_of_view = 90' -e '}' "
                      "-e '/^best_ticks=11405/a medal=gold' -e '$a [mods]\\nvolume=loud' " SAMPLE
                      " > p.ini "
                      "&& sed -e s/0.35/0.5/ -e s/11405/99/ p.ini > expected.ini");
    g_autoptr(Profile) profile = load_without_notice("p.ini");
    profile_get_settings(profile)->volume = 0.5;
    profile_record_win(profile, "dock", 99, false);
    ASSERT_OK(profile_save(profile, &error));
    shell_run_checked("grep -q field_of_view p.ini && cmp p.ini expected.ini");
}

TEST(all_paths_to_a_level_file_map_to_one_record) {
    shell_run_checked("mkdir other && touch a.lua other/a.lua && ln -s a.lua link.lua");
    scratch_write_file("p.ini",
                       "[nightglass]\nversion=1\n[level a.lua]\nwon=true\nbest_ticks=300\n");
    ck_assert_int_eq(chdir(scratch_get_path("")), 0);
    g_autoptr(Profile) profile = load_without_notice("p.ini");
    ck_assert(!profile_record_win(profile, "./a.lua", 400, false));
    ck_assert(profile_record_win(profile, "other/../link.lua", 200, false));
    ASSERT_OK(profile_save(profile, &error));
    ck_assert_str_eq(shell_run_checked("grep best_ticks p.ini"), "best_ticks=200\n");

    ck_assert_int_eq(chdir("other"), 0);
    g_autoptr(Profile) reloaded = load_without_notice("p.ini");
    ck_assert_int_eq(profile_get_record(reloaded, "../a.lua").best_ticks, 200);
    ck_assert(!profile_get_record(reloaded, "a.lua").won);
    g_autofree char *shipped_path = paths_get_shipped("scripts/levels/dock.lua");
    profile_record_win(reloaded, shipped_path, 500, false);
    ck_assert_int_eq(profile_get_record(reloaded, "dock").best_ticks, 500);
}
