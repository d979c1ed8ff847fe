/* The user's choices that belong to no pass or preset instance. */
#pragma once

typedef struct EditState {
    unsigned edit_count;
    bool is_exposure_edited;
    bool is_discard_requested;
    bool has_chosen_preset;
    char *chosen_preset;          /* the last choice by key or panel; nullptr for no preset */
    unsigned preset_choice_count; /* of choices in the panel */
} EditState;
