/* The benchmark cases. */
#include "rows.h"

#define FFMPEG "ffmpeg -nostdin -v error -y "
#define RAW_1080P "-f rawvideo -pixel_format bgra -video_size 1920x1080 "
/* A synthetic photograph: smooth gradients, fine detail and slight noise. */
#define GENERATE_IMAGE(size)                                                                       \
    FFMPEG "-f lavfi -i mandelbrot=1920x1080,scale=" size ",noise=alls=4 -frames 1 "
#define CORE_CHAIN                                                                                 \
    "-e 'fx.add(\"noise_distortion\") fx.add(\"night_vision\") fx.add(\"film_grain\")' "

#define MAKE_PHOTO "test -e photo.jpg || " GENERATE_IMAGE("6000x4000") "-q 2 photo.jpg"
#define PNG_SEQUENCE(options)                                                                      \
    .setup_command =                                                                               \
        "$NG capture " options " --frames 24 --out - > frames.raw; mkdir -p ours theirs",          \
    .command = "$NG capture --input - --size 1920x1080 -e '' --out ours/%04d.png < frames.raw",    \
    .peer = "FFmpeg",                                                                              \
    .peer_command = FFMPEG RAW_1080P "-i frames.raw -pix_fmt rgb24 theirs/%04d.png",               \
    .note_command =                                                                                \
        "echo \"files $((100 * $(cat ours/* | wc -c) / $(cat theirs/* | wc -c)))% of its\""

const char shared_setup_command[] = GENERATE_IMAGE("1920x1080") "1080.png";

const BenchmarkRow frame_rows[] = {
    {"no passes", .command = "--input 1080.png -e ''"},
    {"core chain, 360p", "--input 360.png " CORE_CHAIN,
     .setup_command = GENERATE_IMAGE("640x360") "360.png"},
    {"core chain, 1080p", .command = "--input 1080.png " CORE_CHAIN},
    {"core chain, 1080p, one thread", .command = "--input 1080.png --threads 1 " CORE_CHAIN},
    {"core chain, 2160p", "--input 2160.png " CORE_CHAIN,
     .setup_command = GENERATE_IMAGE("3840x2160") "2160.png"},
    {"widest blur", .command = "--input 1080.png -e 'fx.add(\"blur\", {sigma = 128})'"},
    {"100 passes",
     .command =
         "--input 1080.png -e 'for _ = 1, 50 do fx.add(\"sepia\") fx.add(\"vignette\") end'"},
    {"game, 720p", .command = "--level dock"},
    {"game, 1080p, goggles", .command = "--level dock --size 1920x1080 --preset goggles"},
    {"game, 1080p, gallery", .command = "--level gallery --size 1920x1080"},
    {},
};

const BenchmarkRow window_rows[] = {
    {"presenting, 720p", .command = "xvfb-run -a $NG play --level dock --frames 90 --timings | awk "
                                    "'/^presenting/ { print $2 }'"},
    {"open panel, 720p", .command =
                             "xvfb-run -a bash -c '$NG play --level dock --frames 150 --timings & "
                             "xdotool search --sync --onlyvisible --name Nightglass windowfocus "
                             "--sync sleep 0.3 key Tab; wait' | "
                             "awk '/^menus and panel/ { print $4 }'"},
    {"reload, from save to loaded",
     .command =
         "echo 'require \"init\" print(1)' > look.lua; "
         "coproc { SDL_VIDEODRIVER=dummy exec $NG play --level dock --script look.lua 2>&1; }; "
         "read -r <&$COPROC; sleep 0.5; saved=$EPOCHREALTIME; echo 'require \"init\" print(2)' > "
         "look.lua; "
         "grep -qx 2 <&$COPROC && awk \"BEGIN { print 1000 * ($EPOCHREALTIME - $saved) }\"; kill "
         "$COPROC_PID; wait"},
    {},
};

const BenchmarkRow command_rows[] = {
    {"list", .command = "$NG list"},
    {"first frame, dock", .command = "$NG capture --level dock --out -"},
    {"first frame, labs", .command = "$NG capture --level labs --out -"},
    {"first frame, reactor", .command = "$NG capture --level reactor --out -"},
    {"first frame, play", .command = "SDL_VIDEODRIVER=dummy $NG play --frames 1"},
    {"1080p PNG to PNG", "$NG capture --input 1080.png -e '' --out out.png", .peer = "FFmpeg",
     .peer_command = FFMPEG "-i 1080.png out.png"},
    {"65-point .cube",
     "$NG capture --input 1080.png -e 'fx.add(\"lut\", {file = \"65.cube\"})' --out -",
     "awk 'BEGIN { print \"LUT_3D_SIZE 65\"; for (i = 0; i < 65^3; i++) "
     "printf \"%.6f %.6f %.6f\\n\", (i % 65 / 64)^0.8, int(i / 65) % 65 / 64, int(i / 65^2) / 64 "
     "}' > 65.cube",
     .peer = "FFmpeg", .peer_command = FFMPEG "-i 1080.png -vf lut3d=65.cube -f null -"},
    {"24-megapixel JPEG to raw", "$NG capture --input photo.jpg -e '' --out -", MAKE_PHOTO,
     .peer = "FFmpeg", .peer_command = FFMPEG "-i photo.jpg -pix_fmt bgra -f rawvideo -"},
    {"24-megapixel JPEG to PNG", "$NG capture --input photo.jpg -e '' --out out.png", MAKE_PHOTO,
     .peer = "FFmpeg", .peer_command = FFMPEG "-i photo.jpg out.png"},
    {"24 PNG frames, game", PNG_SEQUENCE("--level dock --size 1920x1080")},
    {"24 PNG frames, goggles", PNG_SEQUENCE("--input 1080.png --preset goggles")},
    {"24 PNG frames, image", PNG_SEQUENCE("--input 1080.png -e 'fx.add(\"wiggle\")'")},
    {"24 PNG frames, dithered", PNG_SEQUENCE("--input 1080.png -e 'fx.add(\"dither\")'")},
    {"120 raw frames through pipes",
     "head -c 995328000 /dev/zero | $NG capture --input - --size 1920x1080 -e '' --out - | cat",
     .peer = "cat", .peer_command = "head -c 995328000 /dev/zero | cat | cat"},
    {"compare, 1080p", "$NG compare 1080.png grainy.png --max-pixels 2073600",
     "$NG capture --input 1080.png -e 'fx.add(\"film_grain\")' --out grainy.png", .peer = "libpng",
     .peer_command = "$BENCH --decode 1080.png grainy.png"},
    {"100 scenarios", "$NG test suite",
     .setup_command =
         "mkdir -p suite && for i in {1..100}; do echo \"test.start {size = '320x180', seed = $i} "
         "test.frame('dark') test.press('N') test.hold('W', 0.5) test.frame('goggles')\" "
         "> suite/${i}_test.lua; done && $NG test suite --update"},
    {},
};
