/* Adds night vision and grain to an SDL2 loop. It builds as C or as C++:
 *
 *     cc sdl_loop.c $(pkg-config --cflags --libs nightglass sdl2) -o sdl_loop
 *
 * Any key toggles the goggles. An argument is the number of frames to run. */
#include <SDL.h>
#include <nightglass.h>
#include <stdio.h>

enum { WIDTH = 960, HEIGHT = 540 };

/* Your own drawing goes here. */
static void draw_scene(const ng_image *scene, int frame) {
    for (int y = 0; y < scene->height; y++) {
        for (int x = 0; x < scene->width; x++)
            ng_image_row(scene, y)[x] = (uint32_t)(((x + frame) ^ y) & 63) * 0x010203;
    }
}

static int report_error(const char *message) {
    fprintf(stderr, "%s\n", message);
    return 1;
}

int main(int argc, char **argv) {
    ng_error error;
    ng_options options = {NG_SIMD_BEST, ng_workers_create(0, &error), 1};
    ng_pipeline *pipeline = options.workers ? ng_pipeline_create(&options, &error) : NULL;
    ng_pass *goggles = pipeline ? ng_pipeline_add(pipeline, "night_vision", &error) : NULL;
    ng_frame scene = {{NULL, 0, 0, 0}, {NULL, 0, 0, 0}};
    ng_image output;
    if (!goggles || !ng_pass_set_number(goggles, "soft", 1, &error) ||
        !ng_pipeline_add(pipeline, "film_grain", &error) ||
        !ng_image_create(&scene.color, WIDTH, HEIGHT, &error) ||
        !ng_image_create(&output, WIDTH, HEIGHT, &error))
        return report_error(error.message);

    SDL_Window *window;
    SDL_Renderer *renderer;
    if (SDL_CreateWindowAndRenderer(WIDTH, HEIGHT, 0, &window, &renderer) != 0)
        return report_error(SDL_GetError());
    SDL_Texture *texture = SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGB888,
                                             SDL_TEXTUREACCESS_STREAMING, WIDTH, HEIGHT);

    int frame_count = argc > 1 ? SDL_atoi(argv[1]) : INT32_MAX;
    for (int frame = 0; frame < frame_count && !SDL_QuitRequested(); frame++) {
        for (SDL_Event event; SDL_PollEvent(&event);) {
            if (event.type == SDL_KEYDOWN && !event.key.repeat)
                ng_pass_set_enabled(goggles, !ng_pass_enabled(goggles));
        }
        draw_scene(&scene.color, frame);
        /* The output cannot be the locked texture, whose memory is write-only. */
        if (!ng_pipeline_run(pipeline, &scene, &output, (double)SDL_GetTicks64() / 1000, &error))
            return report_error(error.message);
        SDL_UpdateTexture(texture, NULL, output.pixels,
                          (int)(output.stride * sizeof *output.pixels));
        SDL_RenderCopy(renderer, texture, NULL, NULL);
        SDL_RenderPresent(renderer);
        SDL_Delay(10);
    }
    printf("The center pixel is %08X\n", (unsigned)ng_image_row(&output, HEIGHT / 2)[WIDTH / 2]);

    SDL_Quit();
    ng_image_destroy(&output);
    ng_image_destroy(&scene.color);
    ng_pipeline_destroy(pipeline);
    ng_workers_destroy(options.workers);
    return 0;
}
