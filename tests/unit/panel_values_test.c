/* Tests slider mappings, value parsing and the text field. */
#include <glib.h>
#include <math.h>

#include "support/suite.h"
#include "ui/panel/slider.h"
#include "ui/panel/text_field.h"
#include "ui/panel/value_text.h"

static void check_slider(const ng_param *param) {
    Slider slider = slider_from_param(param, 0);
    double previous = slider.min;
    char text[VALUE_TEXT_BYTES];
    bool is_valid =
        slider_get_value(&slider, -1) == slider.min && slider_get_value(&slider, 2) == slider.max;
    for (int i = 1; i < 100; i++) {
        double value = slider_get_value(&slider, i / 100.0), parsed;
        is_valid &= value >= previous && value <= param->max &&
                    (!slider.is_integer || value == floor(value));
        /* The displayed text parses back to the stored value. */
        is_valid &=
            number_value_parse(number_value_format(value, text), &parsed) && parsed == value;
        is_valid &= slider_get_value(&slider, slider_get_position(&slider, value)) == value;
        is_valid &= slider_step_value(&slider, value, 0.1) > value;
        previous = value;
    }
    ck_assert_msg(is_valid, "%s, %g to %g", param->name, param->min, param->max);
}

TEST(every_parameter_slider_is_monotonic_and_round_trips) {
    ng_pipeline *pipeline = ng_pipeline_create(nullptr, nullptr);
    for (int i = 0; i < ng_pipeline_effect_count(pipeline); i++) {
        const ng_effect *effect = ng_pipeline_effect(pipeline, i);
        for (int p = 0; p < effect->param_count; p++)
            if (effect->params[p].max > effect->params[p].min)
                check_slider(&effect->params[p]);
    }
    ng_pipeline_destroy(pipeline);
}

TEST(small_default_selects_a_nonlinear_slider) {
    Slider slider = slider_from_param(&(ng_param){.initial = {0.01}, .max = 0.5}, 0);
    ck_assert_double_gt(slider_get_position(&slider, 0.01), 0.1);
    ck_assert_double_eq(slider_step_value(&slider, 0.01, 1), 0.011);
}

TEST(unbounded_slider_is_centered_on_the_default) {
    Slider slider =
        slider_from_param(&(ng_param){.initial = {3}, .min = -INFINITY, .max = INFINITY}, 0);
    ck_assert_double_eq(slider_get_value(&slider, 0.5), 3);
}

TEST(parsers_accept_valid_text_and_reject_invalid_text) {
    double number;
    ng_value color;
    char text[VALUE_TEXT_BYTES];
    ck_assert(number_value_parse(" 0,25 ", &number) && number == 0.25);
    const char *const invalid_texts[] = {"", "nan", "inf", "1.2.3", "two", "#12345", "#12345g"};
    for (size_t i = 0; i < G_N_ELEMENTS(invalid_texts); i++)
        ck_assert(!number_value_parse(invalid_texts[i], &number) &&
                  !color_value_parse(invalid_texts[i], &color));
    ck_assert(color_value_parse("FF8000", &color));
    ck_assert_str_eq(color_value_format(&color, text), "#ff8000");
}

TEST(text_field_replaces_the_selection_and_edits_whole_characters) {
    TextField field;
    text_field_set_text(&field, "old");
    text_field_insert(&field, "né€");
    text_field_handle_key(&field, "Left", false);
    text_field_handle_key(&field, "Backspace", false);
    text_field_insert(&field, "o");
    ck_assert_str_eq(field.text, "no€");
    text_field_handle_key(&field, "Delete", false);
    ck_assert_str_eq(field.text, "no");
    for (int i = 0; i < TEXT_FIELD_BYTES; i++)
        text_field_insert(&field, "€");
    ck_assert(g_utf8_validate(field.text, -1, nullptr));
}
