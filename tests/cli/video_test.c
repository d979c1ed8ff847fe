/* Tests of raw video streaming and of the FFmpeg commands in docs/video.md. */
#include "support/shell.h"
#include "support/suite.h"
#include "world/replay.h"

/* Returns "width,height,frame_count" for the video stream of `file`. */
static const char *probe_video(const char *file) {
    return shell_run_checked("ffprobe -v error -select_streams v -count_packets -of csv=p=0 "
                             "-show_entries stream=width,height,nb_read_packets %s",
                             file);
}

/* Checks the tags, and the first frame's mean color as an HD player decodes it. */
static void assert_bt709_color(const char *file, const int expected[3]) {
    ck_assert_str_eq(
        shell_run_checked("ffprobe -v error -select_streams v -of csv=p=0 -show_entries "
                          "stream=color_range,color_space,color_transfer,color_primaries %s",
                          file),
        "tv,bt709,bt709,bt709\n");
    g_auto(GStrv) channels = g_strsplit(
        shell_run_checked(
            "ffmpeg -v error -i %s -frames:v 1 -vf scale=in_color_matrix=bt709,format=rgb24 "
            "-f rawvideo - | od -An -v -tu1 -w3 | "
            "awk '{ r += $1; g += $2; b += $3 } END { print r / NR, g / NR, b / NR }'",
            file),
        " ", 0);
    ck_assert_uint_eq(g_strv_length(channels), 3);
    for (int i = 0; expected && i < 3; i++)
        ck_assert_double_eq_tol(g_ascii_strtod(channels[i], nullptr), expected[i], 5);
}

TEST(documented_ffmpeg_commands_succeed) {
    shell_run_checked(
        "ffmpeg -v error -f lavfi -i color=0x1dc639:64x36:rate=30:duration=0.3,format=rgb24 "
        "-f lavfi -i sine=duration=0.3 -vf scale=out_color_matrix=bt709 -pix_fmt yuv420p "
        "-colorspace bt709 in.mp4 && "
        "cp \"$ROOT/tests/frames/card.png\" photo.png");
    shell_run_checked(
        "SDL_VIDEODRIVER=dummy SDL_AUDIODRIVER=dummy nightglass play --level dock --size "
        "64x36 --frames 8 --record run.ngr");
    g_autoptr(Replay) replay = replay_load(scratch_get_path("run.ngr"), nullptr);
    g_autofree char *expected_probe =
        g_strdup_printf("640,360,%d\n", (replay_get_tick_count(replay) + 1) / 2);

    shell_run_checked(
        "sed -n '/^```sh/,/^```$/{/^```/!p}' \"$ROOT/docs/video.md\" > commands && bash -e -o "
        "pipefail commands");
    ck_assert_str_eq(probe_video("graded.mp4"), "640,360,9\n");
    ck_assert_str_eq(probe_video("run.mp4"), expected_probe);
    /* The grain darkens, so the colors are checked without it. */
    shell_run_checked(
        "rm graded.mp4 && sed -e 's/fx.add([^)]*)//' -e '/graded.mp4/q' commands > no_grain && "
        "bash -e -o pipefail no_grain");
    assert_bt709_color("graded.mp4", (int[]){29, 198, 57});
    assert_bt709_color("run.mp4", nullptr);
    ck_assert_str_eq(probe_video("loop.gif"), "160,90,12\n");
    ck_assert_str_eq(probe_video("still.png"), "640,360,1\n");
}

/* The capture's peak memory in KiB, read while it waits for more input. */
static long measure_peak_memory(int frame_count) {
    const char *peak =
        shell_run_checked("rm -f pipe; mkfifo pipe; ASAN_OPTIONS=quarantine_size_mb=0 "
                          "nightglass capture --input - --size 32x32 "
                          "-e 'fx.add(\"trails\")' --out - < pipe > /dev/null & "
                          "{ head -c %d /dev/zero >&3; awk '/VmHWM/ { print $2 }' "
                          "/proc/$!/status; } 3> pipe; wait $!",
                          frame_count * 32 * 32 * 4);
    return g_ascii_strtoll(peak, nullptr, 10);
}

TEST(peak_memory_is_independent_of_stream_length) {
    long short_stream_peak = measure_peak_memory(1000),
         long_stream_peak = measure_peak_memory(12000);
    ck_assert_int_gt(short_stream_peak, 0);
    ck_assert_int_lt(long_stream_peak, short_stream_peak + 2048);
}
