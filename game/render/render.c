/* The software renderer's frame: culling, the draw list, quad setup, the reflection and the bins.
 */
#include "render/render.h"

#include "render/level_render_data.h"
#include "render/raster/quad_budget.h"
#include "render/shading/bin_renderer.h"

/* The reflection has the frame's size divided by REFLECTION_DIVISOR, or less. */
constexpr int REFLECTION_DIVISOR = 4;
constexpr int REFLECTION_MAX_ROWS = 216;
/* It is underexposed, so that its lights do not clip. The tile shader compensates. */
constexpr float REFLECTION_EXPOSURE = 1.0F / 6;

enum { VIEW_MAIN, VIEW_REFLECTION, VIEW_COUNT };

struct SceneRenderer {
    const SceneKernels *kernels;
    ng_workers *workers;
    TextureCache *textures;
    LevelRenderData *level_data;
    BinScratch **scratch; /* one per worker, then nullptr */

    FrameContext frame;
    VisibleCellSet visible;
    DrawList draw_list;
    RenderView views[VIEW_COUNT];
    const RenderView *current_view;
    MipLevel reflection;
};

static ng_image create_reflection_image(void) {
    constexpr int SIDE = REFLECTION_MAX_SIDE;
    return (ng_image){g_new(uint32_t, (size_t)SIDE *SIDE), SIDE, SIDE, SIDE};
}

SceneRenderer *render_create(ng_simd simd, ng_workers *workers, ImageLoader *load_image) {
    SceneRenderer *renderer = g_new0(SceneRenderer, 1);
    renderer->kernels = NG_SELECT_ISA_VARIANT(scene_kernels, ng_simd_resolve(simd));
    renderer->workers = workers;
    renderer->textures = texture_cache_create(load_image);
    int worker_count = workers ? ng_workers_count(workers) : 1;
    renderer->scratch = g_new0(BinScratch *, worker_count + 1);
    for (int i = 0; i < worker_count; i++)
        renderer->scratch[i] = g_new0(BinScratch, 1);
    renderer->views[VIEW_REFLECTION].frame =
        (ng_frame){create_reflection_image(), create_reflection_image()};
    renderer->reflection = mip_allocate(REFLECTION_MAX_SIDE, REFLECTION_MAX_SIDE);
    return renderer;
}

void render_destroy(SceneRenderer *renderer) {
    if (!renderer)
        return;
    level_render_data_destroy(renderer->level_data);
    texture_cache_destroy(renderer->textures);
    for (BinScratch **scratch = renderer->scratch; *scratch; scratch++)
        g_free(*scratch);
    for (int i = 0; i < VIEW_COUNT; i++) {
        g_free(renderer->views[i].list.quads);
        g_free(renderer->views[i].list.bounds);
    }
    g_free(renderer->views[VIEW_REFLECTION].frame.color.pixels);
    g_free(renderer->views[VIEW_REFLECTION].frame.planes.pixels);
    g_free(renderer->scratch);
    g_free(renderer->draw_list.quads);
    g_free(renderer->reflection.texels);
    g_free(renderer);
}

bool render_load_level(SceneRenderer *renderer, const Level *level, GError **error) {
    LevelRenderData *level_data =
        level_render_data_create(level, renderer->textures, renderer->workers, error);
    if (!level_data)
        return false;
    level_render_data_destroy(renderer->level_data);
    renderer->level_data = level_data;
    return true;
}

const GPtrArray *render_get_image_paths(const SceneRenderer *renderer) {
    return texture_cache_get_paths(renderer->textures);
}

/* An ordered dither in sixteenths of an 8-bit step, offset by `frame_index`. */
static void fill_dither(int16_t dither[TILE_PIXELS], int64_t frame_index) {
    static const uint8_t bayer[4][4] = {
        {0, 8, 2, 10}, {12, 4, 14, 6}, {3, 11, 1, 9}, {15, 7, 13, 5}};
    for (int i = 0; i < TILE_PIXELS; i++)
        dither[i] = (int16_t)((bayer[i / TILE_SIZE % 4][i % 4] + 7 * (uint64_t)frame_index) % 16);
}

static ReflectionAxis get_reflection_axis(int pixel_count, int texel_count) {
    return (ReflectionAxis){32768 * 256 / pixel_count, 16384 / texel_count - 16384 / pixel_count};
}

static void configure_views(SceneRenderer *renderer, SceneView settings, const ng_frame *target) {
    const Projection *projection = &renderer->draw_list.projection;
    RenderView *main = &renderer->views[VIEW_MAIN], *mirror = &renderer->views[VIEW_REFLECTION];
    main->frame = *target;
    main->projection = *projection;
    main->reflection = &renderer->reflection;
    main->exposure = clampf((float)settings.exposure, 0, 1e4F);
    mirror->exposure = main->exposure * REFLECTION_EXPOSURE;

    int height = ng_clamp(projection->height / REFLECTION_DIVISOR, 1, REFLECTION_MAX_ROWS);
    int width = ng_clamp(ng_min(projection->width * height / projection->height, projection->width),
                         1, REFLECTION_MAX_SIDE);
    mirror->projection = projection_reflect(projection, width, height);
    mirror->frame.color.width = mirror->frame.planes.width = renderer->reflection.width = width;
    mirror->frame.color.height = mirror->frame.planes.height = renderer->reflection.height = height;
    main->reflection_x = get_reflection_axis(projection->width, width);
    main->reflection_y = get_reflection_axis(projection->height, height);
    /* No floor lies above the horizon. */
    float horizon = -mirror->projection.top_left_ray.z / mirror->projection.step_y.z;
    mirror->top = (int)clampf(horizon, 0, height - 1) / TILE_SIZE * TILE_SIZE;

    for (RenderView *view = renderer->views; view < renderer->views + VIEW_COUNT; view++) {
        view->lighting = renderer->level_data->lighting;
        view->sky = renderer->visible.has_sky ? &renderer->level_data->sky->levels[0][0] : nullptr;
        view->time = (float)fmod(world_get_time(renderer->frame.world, settings.blend), FOG_PERIOD);
        fill_dither(view->dither, settings.frame);
    }
}

static void resize_quad_list(ScreenQuadList *list, const DrawList *draw_list) {
    list->count = draw_list->count;
    if (list->capacity >= list->count)
        return;
    list->capacity = draw_list->capacity;
    list->quads = g_renew(ScreenQuad, list->quads, list->capacity);
    list->bounds = g_renew(PixelBounds, list->bounds, list->capacity);
}

static void build_draw_list(SceneRenderer *renderer) {
    const FrameContext *frame = &renderer->frame;
    DrawList *draw_list = &renderer->draw_list;
    MeshBuilder mesh = {.draw_list = draw_list,
                        .resources = &renderer->level_data->resources,
                        .axes = axes_from_angles(0, 0),
                        .time = world_get_time(frame->world, frame->blend),
                        .power = 1};
    draw_list->count = draw_list->submitted_count = 0;
    level_geometry_draw(frame, mesh);
    draw_list->level_quad_count = draw_list->count;
    model_instances_draw(frame, mesh);
    for (int i = 0; i < VIEW_COUNT; i++)
        resize_quad_list(&renderer->views[i].list, draw_list);
}

/* Two independent jobs: 0 builds the draw list, and 1 collects the lights. */
static void prepare_frame(void *context, int begin, int end, int) {
    SceneRenderer *renderer = context;
    if (begin == 0)
        build_draw_list(renderer);
    if (end == 2)
        light_sources_collect(&renderer->frame, renderer->draw_list.projection.eye);
}

static void set_emission(ScreenQuad *quad, const Material *material, float exposure) {
    const float rgb[3] = {material->emission.r, material->emission.g, material->emission.b};
    float peak = material->texture->is_emissive ? maxf(maxf(rgb[0], rgb[1]), rgb[2]) : 0;
    quad->bloom = (int16_t)(minf(0.6F * sqrtf(peak), 1.5F) * 4096);
    for (int c = 0; c < 3 && quad->bloom > 0; c++)
        quad->emission[c] = (int16_t)minf(sqrtf(rgb[c] * exposure) * 4096, INT16_MAX);
}

static void setup_quads(void *context, int begin, int end, int) {
    SceneRenderer *renderer = context;
    for (int i = begin; i < end; i++)
        for (RenderView *view = renderer->views; view < renderer->views + VIEW_COUNT; view++) {
            const Quad *quad = &renderer->draw_list.quads[i];
            view->list.bounds[i] = screen_quad_setup(&view->list.quads[i], quad, &view->projection);
            if (!bounds_is_empty(view->list.bounds[i]))
                set_emission(&view->list.quads[i], &quad->material, view->exposure);
        }
}

static int count_bins(int pixel_count) {
    return (pixel_count + BIN_SIZE - 1) / BIN_SIZE;
}

static void render_bins(void *context, int begin, int end, int worker) {
    const SceneRenderer *renderer = context;
    const RenderView *view = renderer->current_view;
    int column_count = count_bins(view->projection.width);
    for (int i = begin; i < end; i++)
        renderer->kernels->render_bin(renderer->scratch[worker], view, i % column_count * BIN_SIZE,
                                      view->top + i / column_count * BIN_SIZE);
}

static void render_view(SceneRenderer *renderer, const RenderView *view) {
    quad_budget_apply(&view->list, &view->projection, renderer->draw_list.level_quad_count);
    renderer->current_view = view;
    for (BinScratch **scratch = renderer->scratch; *scratch; scratch++) {
        (*scratch)->bin.list = &view->list;
        (*scratch)->bin.cached_row_y = -1;
    }
    int row_count = count_bins(view->projection.height - view->top);
    ng_workers_run(renderer->workers, count_bins(view->projection.width) * row_count, 1,
                   render_bins, renderer);
}

static void filter_reflection(void *context, int begin, int end, int) {
    const SceneRenderer *renderer = context;
    renderer->kernels->filter_reflection(&renderer->reflection, &renderer->views[VIEW_REFLECTION],
                                         begin, end);
}

void render_draw(SceneRenderer *renderer, const World *world, SceneView view,
                 const ng_frame *frame) {
    LevelRenderData *level_data = renderer->level_data;
    Camera camera = world_get_camera(world, view.blend);
    for (int i = 0; i < level_data->level->doors.count; i++)
        level_data->door_fractions[i] = (float)world_get_door_open_fraction(world, i, view.blend);
    renderer->frame =
        (FrameContext){level_data, world, &renderer->visible, view.blend, view.flicker};
    renderer->draw_list.projection =
        projection_create(camera.pose, camera.zoom, frame->color.width, frame->color.height);
    visible_cells_update(&renderer->visible, level_data->level, level_data->door_fractions,
                         &renderer->draw_list.projection);
    configure_views(renderer, view, frame);

    ng_workers_run(renderer->workers, 2, 1, prepare_frame, renderer);
    ng_workers_run(renderer->workers, renderer->draw_list.count, 256, setup_quads, renderer);
    render_view(renderer, &renderer->views[VIEW_REFLECTION]);
    ng_workers_run(renderer->workers, renderer->reflection.width + 1, 4 * NG_MAX_LANES,
                   filter_reflection, renderer);
    render_view(renderer, &renderer->views[VIEW_MAIN]);
}
