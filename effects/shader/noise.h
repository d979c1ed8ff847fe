/* IR for hash and value noise: results in [0, 1) that depend on a point and the pipeline's seed. */
#pragma once

#include "shader/graph.h"

ng_term ng_emit_hash(ng_graph *graph, const ng_expr *point);
/* Value noise: smoothstep interpolation between hashes of the surrounding lattice points. */
ng_term ng_emit_noise(ng_graph *graph, const ng_expr *point);
