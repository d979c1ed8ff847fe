/* Selects the bot's tactics by simulating each on a world snapshot. It has no hard-coded timings,
 * so it adapts when a rule or a patrol changes. */
#pragma once

#include "player/bot_controller.h"

/* A plan has one tactic per interval of this many ticks. */
constexpr int TACTIC_TICKS = 48;
typedef LIST_OF(Tactic) Plan;

/* Plans a run along `path` with no chase and no damage, using tactics up to last_tactic. Restores
 * `world`. Free plan->items with g_free. */
bool plan_undetected_run(Plan *plan, World *world, const BotPath *path, Tactic last_tactic,
                         GError **error);
