/* End-to-end tests of nightglass compare on 16-bit, animated and multi-page images. */
#include "support/image_encoders.h"
#include "support/shell.h"
#include "support/suite.h"

static void assert_files_differ(const char *arguments, const char *expected_summary) {
    ShellResult result = shell_run("nightglass compare %s", arguments);
    ck_assert_msg(result.status == 1, "status %d: %s%s", result.status, result.out, result.err);
    ASSERT_MATCHES(result.out, expected_summary);
}

TEST(difference_in_16_bit_samples_is_detected) {
    assert_files_differ("\"$ROOT\"/tests/data/images/gray16_{a,b}.png", "16 of 16 pixels differ*");
    scratch_write_file("a.pgm", "P2 2 1 65535 32896 0");
    scratch_write_file("b.pgm", "P2 2 1 65535 32897 0");
    scratch_write_file("8_bit.pgm", "P2 2 1 255 128 0");
    assert_files_differ("a.pgm b.pgm", "1 of 2 pixels differ, largest error 0.004,*");
    assert_files_differ("8_bit.pgm b.pgm", "1 of 2 pixels differ*");
    shell_run_checked(
        "nightglass compare a.pgm 8_bit.pgm && nightglass compare a.pgm b.pgm --tolerance 1");
}

TEST(difference_in_a_later_gif_frame_is_detected) {
    assert_files_differ("\"$ROOT\"/tests/data/images/animation_{a,b}.gif --diff diff.png",
                        "frame 2 of 2: 64 of 64 pixels differ*");
}

TEST_EACH(differences_in_animation_frames_and_timing_are_detected, 3) {
    const char *const options[] = {"-f gif", "-f apng", "-f webp -lossless 1"};
    shell_run_checked(
        "encode() { ffmpeg -v error -f lavfi -i \"testsrc=32x24:r=$2\" -frames $3 $4 %s $1; }; "
        "encode a 2 3 && encode changed \"2,negate=enable='eq(n,2)'\" 3 && encode short 2 2 && "
        "encode slow 2,setpts=2*PTS 3 '-r 1' && encode looped 2 3 '-%s 5' && nightglass compare a "
        "a",
        options[_i], _i == 1 ? "plays" : "loop");
    assert_files_differ("a changed", "frame 3 of 3: * pixels differ*");
    assert_files_differ("a short", "the frame counts differ: 3 and 2\n");
    assert_files_differ("a slow", "frame 1 of 3: the durations differ: 500 ms and 1000 ms\n");
    assert_files_differ("a looped", "the play counts differ*");
}

static void write_two_pages(const char *name, uint8_t second_page_level) {
    TIFF *tiff = TIFFOpen(scratch_get_path(name), "w");
    for (int page = 0; page < 2; page++) {
        set_tiff_layout(tiff, 1, 1, PHOTOMETRIC_MINISBLACK, 1, 8);
        TIFFWriteScanline(tiff, (uint8_t[]){page ? second_page_level : 0}, 0, 0);
        TIFFWriteDirectory(tiff);
    }
    TIFFClose(tiff);
}

TEST(difference_in_a_later_page_is_detected) {
    write_two_pages("a.tif", 10);
    write_two_pages("b.tif", 11);
    assert_files_differ("a.tif b.tif", "frame 2 of 2: 1 of 1 pixels differ*");
    scratch_write_file("a.pgm", "P2 1 1 255 0\nP2 1 1 255 10\n");
    shell_run_checked("nightglass compare a.tif a.pgm");
}

TEST(frame_count_above_the_limit_is_rejected) {
    shell_assert_error(
        "printf 'P1 1 1 0\\n%.0s' {0..10000} > a.pbm; nightglass compare a.pbm a.pbm",
        "limit of 10000 frames");
}

TEST(a_golden_with_a_second_frame_fails) {
    scratch_write_file("in.pgm", "P2 1 1 255 0");
    scratch_write_file("a_test.lua",
                       "test.start{ input = 'in.pgm', eval = 'local _' } test.frame('a')");
    scratch_write_file("a_test/a.png", "P2 1 1 255 0");
    shell_run_checked("nightglass test a_test.lua");
    scratch_write_file("a_test/a.png", "P2 1 1 255 0\nP2 1 1 255 9");
    ck_assert_int_eq(shell_run("nightglass test a_test.lua").status, 1);
}
