/* Draws keycaps, and tokenizes and lays out button prompts. */
#include "ui/keycap.h"

#include <string.h>

static const char *get_legend(const char *key) {
    static const char *const names[][2] = {
        {"Up", "↑"},
        {"Down", "↓"},
        {"Left", "←"},
        {"Right", "→"},
        {"MouseLeft", "Left click"},
        {"MouseRight", "Right click"},
        {"MouseMiddle", "Middle click"},
        {"PadLeftShoulder", "LB"},
        {"PadRightShoulder", "RB"},
        {"PadLeftTrigger", "LT"},
        {"PadRightTrigger", "RT"},
        {"PadLeftStick", "L3"},
        {"PadRightStick", "R3"},
        {"PadUp", "▲"},
        {"PadDown", "▼"},
        {"PadLeft", "◀"},
        {"PadRight", "▶"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        if (strcmp(key, names[i][0]) == 0)
            return names[i][1];
    return key_is_gamepad_button(key) ? key + strlen("Pad") : key;
}

static TextStyle get_legend_style(const TextStyle *style) {
    return (TextStyle){.font = style->font,
                       .size = MAX(style->size * 5 / 6, MIN(style->size, 9)),
                       .align = ALIGN_CENTER,
                       .bold = true};
}

int keycap_measure_width(const TextStyle *style, const char *key) {
    TextStyle legend = get_legend_style(style);
    return MAX(text_measure_width(&legend, get_legend(key)) + style->size * 2 / 3,
               text_get_line_height(style));
}

int keycap_draw(const Canvas *canvas, const TextStyle *style, int x, int y, const char *key) {
    float opacity = (float)(style->color >> 24) / 255;
    bool is_gamepad = key_is_gamepad_button(key);
    Rect cap = {x, y, keycap_measure_width(style, key), text_get_line_height(style)};
    canvas_fill_rounded_rect(
        canvas, cap, is_gamepad ? cap.height / 2 : cap.height / 5,
        color_scale_alpha(is_gamepad ? COLOR_INFO : COLOR_TEXT, 0.9f * opacity));
    TextStyle legend = get_legend_style(style);
    legend.color = color_scale_alpha(COLOR_ON_ACCENT, 2 * opacity);
    text_draw_in_rect(canvas, &legend, cap, get_legend(key));
    return cap.width;
}

/* A word or a key name, with its position in the paragraph. */
typedef struct {
    char text[48];
    bool is_key;
    int x, line;
} Token;

constexpr int MAX_TOKENS = 96;
constexpr int MAX_LINES = 4;
constexpr int MAX_PROMPT_WIDTH = 640;

static const char *read_token(const char *prompt, const KeyHints *keys, Token *token) {
    size_t length = strcspn(prompt + 1, " \n{}") + 1;
    bool is_action = *prompt == '{' && prompt[length] == '}';
    if (!is_action) {
        length = MIN(length, sizeof token->text - 1);
        g_strlcpy(token->text, prompt, length + 1);
        return prompt + length;
    }
    g_strlcpy(token->text, prompt + 1, MIN(length, sizeof token->text));
    const char *key = key_hints_find_key(keys, token->text);
    g_strlcpy(token->text, key ? key : "unbound", sizeof token->text);
    token->is_key = true;
    return prompt + length + 1;
}

typedef struct {
    Token tokens[MAX_TOKENS];
    int token_count, line_count;
    int line_widths[MAX_LINES], width;
} Paragraph;

static void layout_paragraph(Paragraph *paragraph, const TextStyle *style, const KeyHints *keys,
                             int max_width, const char *prompt) {
    int line = 0;
    while (paragraph->token_count < MAX_TOKENS) {
        size_t spaces = strspn(prompt, " \n");
        if (!prompt[spaces])
            break;
        Token token = {};
        prompt = read_token(prompt + spaces, keys, &token);
        int width = token.is_key ? keycap_measure_width(style, token.text)
                                 : text_measure_width(style, token.text);
        if (paragraph->token_count > 0)
            token.x = paragraph->line_widths[line] +
                      (spaces ? MAX(style->size * 3 / 8, 3) : style->size / 8);
        if (spaces && token.x > 0 && token.x + width > max_width) {
            if (line + 1 == MAX_LINES)
                break;
            line++;
            token.x = 0;
        }
        token.line = line;
        paragraph->line_widths[line] = token.x + width;
        paragraph->width = MAX(paragraph->width, token.x + width);
        paragraph->tokens[paragraph->token_count++] = token;
    }
    paragraph->line_count = line + 1;
}

void keycap_draw_prompt(const Canvas *canvas, const Theme *theme, const KeyHints *keys, int x,
                        int y, const char *prompt) {
    if (!*prompt)
        return;
    TextStyle style = theme_get_text_style(theme, FONT_SIZE_BODY, COLOR_TEXT);
    Paragraph paragraph = {};
    layout_paragraph(&paragraph, &style, keys, theme_to_pixels(theme, MAX_PROMPT_WIDTH), prompt);

    int leading = theme_to_pixels(theme, 4), pitch = text_get_line_height(&style) + leading;
    Rect box = {x - paragraph.width / 2, y, paragraph.width,
                paragraph.line_count * pitch - leading};
    canvas_fill_rounded_rect(
        canvas, rect_inset(box, -theme_to_pixels(theme, 12), -theme_to_pixels(theme, 7)),
        theme_to_pixels(theme, THEME_RADIUS), COLOR_BACKDROP);
    for (int i = 0; i < paragraph.token_count; i++) {
        const Token *token = &paragraph.tokens[i];
        int left = x - paragraph.line_widths[token->line] / 2 + token->x;
        auto draw_token = token->is_key ? keycap_draw : text_draw_line;
        draw_token(canvas, &style, left, y + token->line * pitch, token->text);
    }
}
