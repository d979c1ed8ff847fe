/* The parameters that every pass has. */
#pragma once

/* `enabled` and `mix` have parameter indices below those of the effect's own parameters. */
enum { PASS_ENABLED = -2, PASS_MIX = -1, PASS_FIRST_PARAM = PASS_ENABLED };
