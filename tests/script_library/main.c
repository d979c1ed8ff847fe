/* Runs a Lua preset on an image with only the script library's objects, and checks every pixel. */
#include "image/image_file.h"
#include "script/fx/fx_api.h"
#include "script/sandbox/loader.h"
#include "script/sandbox/protected_call.h"
#include "script/sandbox/sandbox.h"
#include "script/shader/define.h"

#include <stdio.h>

constexpr int IMAGE_SIZE = 16;

static void open_bindings(lua_State *lua, void *context) {
    fx_api_open(lua, context);
    define_open(lua);
}

static uint32_t pack_rgb(uint32_t red, uint32_t green, uint32_t blue) {
    return 0xff000000 | red << 16 | green << 8 | blue;
}

static bool check_pixels(Stack *stack, GError **error) {
    g_auto(ng_image) input = {};
    g_auto(ng_image) output = {};
    if (!image_allocate(&input, IMAGE_SIZE, IMAGE_SIZE, error) ||
        !image_allocate(&output, IMAGE_SIZE, IMAGE_SIZE, error) || !stack_apply(stack, error))
        return false;
    for (int y = 0; y < IMAGE_SIZE; y++)
        for (int x = 0; x < IMAGE_SIZE; x++)
            ng_image_row(&input, y)[x] = pack_rgb(17 * x, 100, 17 * y);
    ng_error cause;
    if (!ng_pipeline_run(stack_get_pipeline(stack), &(ng_frame){.color = input}, &output, 0,
                         &cause))
        return error_set_from_engine(error, &cause);
    for (int y = 0; y < IMAGE_SIZE; y++)
        for (int x = 0; x < IMAGE_SIZE; x++) {
            uint32_t expected = pack_rgb(255 - 17 * y, 255, 255 - 17 * x);
            uint32_t actual = ng_image_row(&output, y)[x];
            if (actual != expected)
                return error_set(error, "pixel (%d, %d): expected %08x, got %08x", x, y, expected,
                                 actual);
        }
    return true;
}

static bool run_script(const char *path, GError **error) {
    FxContext context = {.stack = stack_create(&(ng_options){}, nullptr, error)};
    if (!context.stack)
        return false;
    g_autoptr(Sandbox) sandbox = sandbox_create(0);
    bool succeeded = sandbox_call_protected(sandbox, open_bindings, &context, 0, error) &&
                     sandbox_run_file(sandbox, path, 0, error) &&
                     check_pixels(context.stack, error);
    fx_context_detach(&context, sandbox_get_lua(sandbox));
    stack_destroy(context.stack);
    return succeeded;
}

int main(int argc, char **argv) {
    g_autoptr(GError) error = nullptr;
    if (argc == 2 && run_script(argv[1], &error))
        return EXIT_STATUS_OK;
    fprintf(stderr, "%s\n", error ? error->message : "usage: script-library-test FILE.lua");
    return EXIT_STATUS_MISMATCH;
}
