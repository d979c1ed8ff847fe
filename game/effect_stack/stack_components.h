/* The objects that a Stack owns. To use one, also include the header that defines it. */
#pragma once

typedef struct Stack Stack;

struct EffectRegistry *stack_get_effects(const Stack *stack);
struct AssetCache *stack_get_assets(const Stack *stack);
struct PassList *stack_get_pass_list(const Stack *stack);
struct PresetRegistry *stack_get_presets(const Stack *stack);
struct PresetMixer *stack_get_mixer(const Stack *stack);
struct Exposure *stack_get_base_exposure(const Stack *stack);
struct LoadInfo *stack_get_load_info(const Stack *stack);
struct EditState *stack_get_edit_state(const Stack *stack);
