/* Conversion from points to pixels. */
#include "ui/theme.h"

Theme theme_from_frame_size(Font *font, int width, int height) {
    constexpr float small_frame_boost = 1280.0f / 896;
    float scale = MIN(width / 1280.0f, height / 720.0f);
    if (scale < 1)
        scale = MIN(scale * small_frame_boost, 1);
    return (Theme){font, scale, width, height};
}

int theme_to_pixels(const Theme *theme, float points) {
    if (points <= 0)
        return -(int)(0.5f - points * theme->scale);
    return MAX((int)(points * theme->scale + 0.5f), 1);
}

TextStyle theme_get_text_style(const Theme *theme, float points, UiColor color) {
    return (TextStyle){.font = theme->font, .size = theme_to_pixels(theme, points), .color = color};
}
