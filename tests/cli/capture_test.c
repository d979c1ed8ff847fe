/* End-to-end tests of nightglass capture. */
#include <signal.h>

#include "support/shell.h"
#include "support/suite.h"

#define CARD "\"$ROOT/tests/frames/card.png\""
#define GRAIN "nightglass capture --input " CARD " -e 'fx.add(\"film_grain\")' "
#define INVERT_STREAM "nightglass capture --input - --size 5x3 -e 'fx.add(\"invert\")' "
#define TO_RAW "-f rawvideo -pix_fmt bgra -"

TEST(file_sequence_and_raw_outputs_are_identical) {
    shell_run_checked(GRAIN "--frames 5 --out - > all.raw && " GRAIN
                            "--frames 5 --out 'new/f %%03d.png' && " GRAIN
                            "--skip 4 --out last.png");
    ck_assert_str_eq(shell_run_checked("ls -A new | xargs"),
                     "f 000.png f 001.png f 002.png f 003.png f 004.png\n");
    shell_run_checked("ffmpeg -v error -i 'new/f %%03d.png' " TO_RAW " | cmp - all.raw");
    shell_run_checked("cmp last.png 'new/f 004.png' && ! cmp last.png 'new/f 003.png'");
}

TEST(frame_k_shows_time_plus_k_over_fps) {
    const char *command =
        "nightglass capture --input " CARD " -e 'fx.add(\"night_vision\")' --out -";
    shell_run_checked("cmp <(%s --time 2 --fps 30000/1001 --skip 15) <(%s --time 2.5005)", command,
                      command);
    shell_run_checked("cmp <(%s --fps 2.5 --skip 1) <(%s --skip 24)", command, command);
    shell_run_checked("! cmp <(%s --skip 1) <(%s)", command, command);
}

TEST(special_characters_in_paths_are_literal) {
    shell_run_checked(
        "mkdir '50%%d off' && cp " CARD
        " 'caf\u00E9 %%s%%n.png' && for name in 100%%.png 5%%darker.png "
        "a%%20b.png '50%%d off/\u00E9.png'; do LC_ALL=C nightglass capture --input caf*.png "
        "--out \"$name\" "
        "&& nightglass compare caf*.png \"$name\" || exit 1; done");
    shell_run_checked(GRAIN "--out '5%%%%_%%d.png' && test -f '5%%_0.png'");
}

TEST(output_is_locale_independent) {
    /* A locale that defines only LC_NUMERIC; localedef warns about the missing categories. */
    scratch_write_file(
        "comma.def",
        "LC_NUMERIC\ndecimal_point \",\"\nthousands_sep \"\"\ngrouping -1\nEND LC_NUMERIC\n");
    shell_run("localedef -c -i ./comma.def ./comma");
    ck_assert_str_eq(shell_run_checked("env -u LC_ALL LOCPATH=. LC_NUMERIC=comma printf %%.1f 1"),
                     "1,0");
    const char *commands =
        GRAIN "--time 0.5 --fps 29.97 --skip 1 --out a.png && cksum a.png && "
              "nightglass list --json film_grain && nightglass compare --tolerance 255 a.png " CARD;
    ck_assert_str_eq(
        shell_run_checked("export LOCPATH=$PWD LC_NUMERIC=comma; unset LC_ALL; %s", commands),
        shell_run_checked("%s", commands));
}

TEST(overwriting_an_input_is_rejected) {
    shell_run_checked("cp " CARD
                      " 0002.png && ln -s 0002.png link.png && head -c 60 /dev/zero > in.raw");
    shell_assert_error("nightglass capture --input 0002.png --out ./0002.png",
                       "refusing to overwrite");
    shell_assert_error("nightglass capture --input 0002.png --out link.png",
                       "refusing to overwrite");
    shell_assert_error("nightglass capture --input 0002.png --frames 4 --out %04d.png",
                       "0002.png: refusing");
    shell_assert_error("nightglass capture --input " CARD
                       " -e 'fx.add(\"film_grain\", {texture = \"0002.png\"})' "
                       "--out 0002.png",
                       "refusing to overwrite");
    shell_assert_error(INVERT_STREAM "--frames 2 --out - < in.raw >> in.raw",
                       "refusing to overwrite");
    ck_assert_str_eq(shell_run_checked("cmp 0002.png " CARD " && ls -A | xargs"),
                     "0002.png in.raw link.png\n");
}

TEST(failed_write_preserves_the_previous_file) {
    scratch_write_file("0.png", "old");
    shell_assert_error("ulimit -f 1; " GRAIN "--out 0.png", "0.png: File too large");
    shell_assert_error("ulimit -f 1; " GRAIN "--frames 9 --out %d.png", "0.png: File too large");
    shell_assert_error(
        GRAIN "-e 'game.on(\"tick\", function() error(\"boom\") end)' --skip 2 --out 0.png",
        "boom");
    shell_assert_error(GRAIN "--out - > /dev/full", "standard output: No space left");
    shell_assert_error(GRAIN "--out missing/a.png", "missing/a.png: No such file");
    ck_assert_str_eq(shell_run_checked("ls -A; cat 0.png"), "0.png\nold");
}

TEST(png_can_be_written_to_standard_output) {
    shell_run_checked(GRAIN "--out a.png && " GRAIN "--out /dev/stdout | cmp - a.png");
}

TEST(sigint_produces_no_partial_file) {
    ShellResult result = shell_run(
        "set -m; " GRAIN "--frames 1000000 --out out/%%d.png & "
        "until [ -e out/5.png ] || ! kill -0 $!; do sleep 0.01; done; kill -INT $!; wait $!");
    ck_assert_int_eq(result.status, 130);
    ck_assert(strstr(result.err, "nightglass: interrupted"));
    shell_run_checked(
        "cd out; for file in $(ls -At | head -4); do nightglass compare $file $file || exit "
        "1; done; "
        "! ls -A | grep -v png$");
}

TEST(raw_stream_is_processed_frame_by_frame) {
    ck_assert_str_eq(shell_run_checked("head -c 180 /dev/zero | " INVERT_STREAM
                                       "--out - | tr '\\377' w | grep -cx 'w\\{180\\}'"),
                     "1\n");
    ck_assert_str_eq(
        shell_run_checked("head -c 300 /dev/zero | " INVERT_STREAM "--skip 3 --out - | wc -c"),
        "120\n");
    ck_assert_str_eq(shell_run_checked(INVERT_STREAM "--frames 2 --out - < /dev/zero | wc -c"),
                     "120\n");
    shell_assert_error(INVERT_STREAM "--out a.png < /dev/null", "before the first frame");
}

TEST(partial_last_frame_fails_after_the_complete_frames) {
    shell_assert_error("head -c 130 /dev/zero | " INVERT_STREAM "--out - > out.raw",
                       "10 of 60 bytes");
    shell_assert_error("head -c 130 /dev/zero | " INVERT_STREAM "--out %d.png",
                       "after 2 complete frames");
    ck_assert_str_eq(shell_run_checked("wc -c < out.raw; echo *.png"), "120\n0.png 1.png\n");
}

TEST(broken_pipe_terminates_an_unbounded_capture) {
    shell_assert_error(INVERT_STREAM "--out - < /dev/zero | head -c 100 > /dev/null",
                       "standard output: Broken pipe");
}

TEST(progress_shows_only_on_a_terminal) {
    ck_assert_str_eq(shell_run(GRAIN "--frames 3 --out %%d.png").err, "");
    scratch_write_file("run", GRAIN "--frames 3 --out \"$1\"");
    ck_assert(strstr(shell_run_checked("script -qec 'bash run %%d.png' /dev/null < /dev/null"),
                     "frame 3/3 (100%)"));
    ck_assert(
        strstr(shell_run("script -qec 'bash run -' /dev/null < /dev/null").out, "is a terminal"));
}

TEST(compare_is_exact_by_default) {
    shell_run_checked(
        "raw() { printf \"$2\" | ffmpeg -v error -f rawvideo -pix_fmt rgba -s 2x1 -i - $1; }; "
        "raw a.png 'aaaabbbb' && raw alpha.png 'aaaabbbd'");
    ck_assert_str_eq(shell_run_checked("nightglass compare a.png a.png"),
                     "0 of 2 pixels differ, largest error 0, PSNR inf dB\n");
    ShellResult result = shell_run("nightglass compare a.png alpha.png --diff diff.png");
    ck_assert_int_eq(result.status, 1);
    ck_assert_str_eq(result.out, "1 of 2 pixels differ, largest error 2, PSNR 51.14 dB\n");
    ck_assert_int_eq(shell_run("nightglass compare a.png alpha.png --tolerance 1").status, 1);
    shell_run_checked(
        "nightglass compare a.png alpha.png --tolerance 2 && nightglass compare a.png "
        "alpha.png --max-pixels 1");
    result = shell_run("nightglass compare diff.png " CARD " --max-pixels 99999");
    ck_assert_int_eq(result.status, 1);
    ck_assert(strstr(result.out, "2x1 and 160x90"));
    shell_assert_error("nightglass compare a.png alpha.png --diff a.png", "refusing to overwrite");
    shell_assert_error("head -c 50 a.png > cut.png; nightglass compare a.png cut.png",
                       "cut.png: bad PNG");
}

TEST(a_shorter_sequence_replaces_the_previous_one_and_no_other_file) {
    shell_run_checked(GRAIN "--frames 5 --out out/%%04d.png && " GRAIN
                            "--time 9 --frames 2 --out new/%%d.png");
    shell_run_checked(
        "cd out && touch 2024.png 002.png 00002.png 0002.png.bak notes && chmod 640 0000.png "
        "&& mv 0001.png ../linked.png && ln -s ../linked.png 0001.png");
    shell_run_checked(GRAIN "--time 9 --frames 2 --out out/%%04d.png");
    ck_assert_str_eq(shell_run_checked("LC_ALL=C ls -A out | xargs"),
                     "0000.png 00002.png 0001.png 0002.png.bak 002.png 2024.png notes\n");
    shell_run_checked(
        "cmp out/0000.png new/0.png && cmp linked.png new/1.png && test -L out/0001.png");
    ck_assert_str_eq(shell_run_checked("stat -c %%a out/0000.png"), "640\n");
}

TEST(surplus_frame_that_is_the_input_is_not_deleted) {
    shell_run_checked(GRAIN
                      "--frames 4 --out %%d.png && nightglass capture --input 2.png --out %%d.png");
    ck_assert_str_eq(shell_run_checked("ls -A | xargs"), "0.png 2.png\n");
}

TEST(failed_or_killed_capture_preserves_the_previous_sequence) {
    shell_run_checked(GRAIN "--frames 3 --out out/%%d.png && cp -r out expected");
    shell_assert_error("head -c 310 /dev/zero | " INVERT_STREAM "--out out/%d.png", "partial last");
    shell_assert_error(INVERT_STREAM "--out out/%d.png < /dev/null", "before the first frame");
    ShellResult result = shell_run("mkfifo pipe; nightglass capture --input - --size 160x90 --out "
                                   "out/%%d.png < pipe & { head -c 3000000 /dev/zero; kill -KILL "
                                   "$!; } > pipe; wait $!");
    ck_assert_int_eq(result.status, 128 + SIGKILL);
    shell_run_checked("diff -r out expected");
}

/* dd sets O_NONBLOCK on the pipe that it shares with the capture. */
TEST(write_blocks_on_a_full_nonblocking_pipe) {
    ck_assert_str_eq(
        shell_run_checked("{ dd oflag=nonblock count=0 status=none; nightglass capture --input "
                          "- --size 640x640 --frames 4 --out - < /dev/zero; } | "
                          "{ sleep 0.3; wc -c; }"),
        "6553600\n");
}

TEST(maximum_width_and_height_are_accepted) {
    shell_run_checked(
        "for size in 16384x1 1x16384; do nightglass capture --size $size --out a.png || exit; "
        "done");
}

TEST(read_blocks_on_an_empty_nonblocking_pipe) {
    ck_assert_str_eq(
        shell_run_checked("for part in 1 2 3; do sleep 0.1; head -c 40 /dev/zero; done | "
                          "{ dd iflag=nonblock count=0 status=none; " INVERT_STREAM
                          "--out -; } | wc -c"),
        "120\n");
}
