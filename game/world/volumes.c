/* Coverage and Beer-Lambert transmittance of fog volumes. */
#include "world/volumes.h"

#include "world/ray_cast.h"

constexpr double FILTER_WIDTH = 1.0; /* meters over which coverage ramps from 0 to 1 */

static double get_overlap(double center, double low, double high) {
    return fmax(0, fmin(center + FILTER_WIDTH / 2, high) - fmax(center - FILTER_WIDTH / 2, low));
}

/* A box filter around `position`, so that adjacent volumes have no seam. */
double volumes_get_coverage(const World *world, VolumeKind kind, Vec3 position) {
    double covered_area = 0;
    for (int i = 0; i < world->level->volumes.count; i++) {
        const Volume *volume = &world->level->volumes.items[i];
        if (volume->kind == kind && world->powered[volume->group])
            covered_area += get_overlap(position.x, volume->low.x, volume->high.x) *
                            get_overlap(position.y, volume->low.y, volume->high.y);
    }
    return ng_clamp_double(covered_area / (FILTER_WIDTH * FILTER_WIDTH), 0, 1);
}

double volumes_get_transmittance(const World *world, Vec3 from, Vec3 to) {
    double extinction = 0, t_min, t_max;
    for (int i = 0; i < world->level->volumes.count; i++) {
        const Volume *volume = &world->level->volumes.items[i];
        if (volume->kind != VOLUME_COOLANT && world->powered[volume->group] &&
            segment_clip_to_box(from, to, volume->low, volume->high, &t_min, &t_max))
            extinction += volume->density * (t_max - t_min);
    }
    return ng_exp(-extinction * vec_distance(to, from));
}
