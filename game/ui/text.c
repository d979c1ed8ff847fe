/* Text measurement, alignment, ellipsis truncation and word wrapping. */
#include "ui/text.h"

#include "base/typeface.h"

#include <string.h>

constexpr UiColor SHADOW_COLOR = 0xe0000000;

typedef struct {
    const char *start, *end;
    int width;
} TextRun;

typedef struct {
    const char *next;
    int glyph;
    int left, right; /* the glyph's horizontal extent */
} GlyphCursor;

static FontVariant get_variant(const TextStyle *style) {
    return (FontVariant){.size = MAX(style->size, 1), .bold = style->bold};
}

static GlyphCursor create_cursor(const char *text) {
    return (GlyphCursor){.next = text, .glyph = -1};
}

static void advance_cursor(const TextStyle *style, GlyphCursor *cursor) {
    int previous = cursor->glyph;
    cursor->glyph = typeface_decode_glyph(&cursor->next);
    if (previous >= 0)
        cursor->left =
            cursor->right + style->tracking +
            font_get_pair_spacing(style->font, get_variant(style), previous, cursor->glyph);
    cursor->right =
        cursor->left + font_get_glyph_width(style->font, get_variant(style), cursor->glyph);
}

/* The longest prefix of [text, end) that is at most `width` pixels wide. */
static TextRun fit_run(const TextStyle *style, const char *text, const char *end, int width) {
    TextRun run = {text, text, 0};
    for (GlyphCursor cursor = create_cursor(text); cursor.next < end;) {
        advance_cursor(style, &cursor);
        if (cursor.right > width)
            break;
        run = (TextRun){text, cursor.next, cursor.right};
    }
    return run;
}

static TextRun measure_run(const TextStyle *style, const char *text) {
    return fit_run(style, text, text + strlen(text), G_MAXINT / 2);
}

static void draw_glyphs(const Canvas *canvas, const TextStyle *style, bool shadow, TextRun run,
                        int x, int baseline) {
    FontVariant variant = get_variant(style);
    variant.shadow = shadow;
    UiColor color =
        shadow ? color_scale_alpha(SHADOW_COLOR, (float)(style->color >> 24) / 255) : style->color;
    for (GlyphCursor cursor = create_cursor(run.start); cursor.next < run.end;) {
        advance_cursor(style, &cursor);
        const Glyph *glyph = font_get_glyph(style->font, variant, cursor.glyph);
        canvas_fill_mask(canvas, x + cursor.left + glyph->left, baseline + glyph->top, &glyph->mask,
                         color);
    }
}

/* Centers the cap height in `box`. */
static void draw_run(const Canvas *canvas, const TextStyle *style, TextRun run, int x, Rect box) {
    int baseline = box.y + (box.height + font_get_cap_height(get_variant(style))) / 2;
    if (baseline + style->size < canvas->clip.y ||
        baseline - 2 * style->size > canvas->clip.y + canvas->clip.height)
        return;
    if (style->shadow)
        draw_glyphs(canvas, style, true, run, x, baseline);
    draw_glyphs(canvas, style, false, run, x, baseline);
}

static int get_aligned_x(const TextStyle *style, Rect box, int width) {
    int slack = box.width - width;
    return box.x + (style->align == ALIGN_RIGHT    ? slack
                    : style->align == ALIGN_CENTER ? slack / 2
                                                   : 0);
}

int text_get_line_height(const TextStyle *style) {
    return (style->size * 4 + 2) / 3;
}

int text_measure_width(const TextStyle *style, const char *text) {
    return measure_run(style, text).width;
}

int text_draw_line(const Canvas *canvas, const TextStyle *style, int x, int y, const char *text) {
    TextRun run = measure_run(style, text);
    Rect anchor = {x, y, 0, text_get_line_height(style)};
    draw_run(canvas, style, run, get_aligned_x(style, anchor, run.width), anchor);
    return run.width;
}

void text_draw_in_rect(const Canvas *canvas, const TextStyle *style, Rect box, const char *text) {
    const char *end = text + strlen(text);
    TextRun run = fit_run(style, text, end, box.width);
    if (run.end == end) {
        draw_run(canvas, style, run, get_aligned_x(style, box, run.width), box);
        return;
    }
    TextRun ellipsis = measure_run(style, "…");
    int ellipsis_advance = ellipsis.width + style->size / 8;
    if (ellipsis_advance > box.width)
        return;
    run = fit_run(style, text, end, box.width - ellipsis_advance);
    int x = get_aligned_x(style, box, run.width + ellipsis_advance);
    draw_run(canvas, style, run, x, box);
    draw_run(canvas, style, ellipsis, x + run.width + ellipsis_advance - ellipsis.width, box);
}

/* Returns the next line and advances `*text`, by at least one glyph for any `width`. */
static TextRun break_line(const TextStyle *style, const char **text, int width) {
    TextRun line = {*text, *text, 0}, complete_words = line;
    for (GlyphCursor cursor = create_cursor(*text); *cursor.next && *cursor.next != '\n';) {
        if (*cursor.next == ' ')
            complete_words = line;
        advance_cursor(style, &cursor);
        if (cursor.right > width && line.end > line.start) {
            line = complete_words.end > complete_words.start ? complete_words : line;
            *text = line.end + strspn(line.end, " ");
            return line;
        }
        line = (TextRun){line.start, cursor.next, cursor.right};
    }
    *text = line.end + (*line.end == '\n');
    return line;
}

int text_draw_wrapped(const Canvas *canvas, const TextStyle *style, Rect box, const char *text) {
    Rect row = {box.x, box.y, box.width, text_get_line_height(style)};
    for (; *text && row.y - box.y + row.height <= box.height; row.y += row.height) {
        TextRun line = break_line(style, &text, box.width);
        draw_run(canvas, style, line, get_aligned_x(style, row, line.width), row);
    }
    return row.y - box.y;
}

int text_measure_wrapped_height(const TextStyle *style, int width, const char *text) {
    int line_count = 0;
    for (; *text; line_count++)
        break_line(style, &text, width);
    return line_count * text_get_line_height(style);
}
