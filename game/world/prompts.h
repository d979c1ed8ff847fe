/* On-screen prompts and hints. */
#pragma once

#include "world/world_state.h"

/* Shows `text`, which must be static, in place of the level's prompt for a few seconds. */
void prompts_show_hint(World *world, const char *text);
void prompts_tick(World *world);
