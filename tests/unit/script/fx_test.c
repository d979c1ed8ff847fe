/* The `fx` bindings: pass fields, ordering, tweens, scale factors and presets. */
#include "effect_stack/pass_state.h"
#include "support/session_fixture.h"

#include <math.h>

static bool is_frame_equal(Session *session, const char *code) {
    ng_image actual = fixture_draw_frame(session);
    ng_image expected = fixture_draw_frame(fixture_open_with_code(code));
    return test_image_is_equal(&actual, &expected);
}

TEST(fields_read_back_and_live_values_are_clamped) {
    fixture_open_with_code(
        "p = fx.add('night_vision', { name = 'scope', mask = 'scope', tint = '#FF8000' })");
    fixture_run_code(
        "assert(fx.get('scope') == p and fx.passes()[1] == p and not fx.find('x'))"
        "assert(p.effect == 'night_vision' and p.enabled and p.mix == 1 and p.index == 1)"
        "assert(p.mask == 'scope' and p.tint[1] == 1 and p.tint[2] == 128 / 255)"
        "p.amplify = math.huge p.mix = -1 p.tint = { 2, -1, 0.5 }"
        "assert(p.amplify == 32 and p.mix == 0 and p.tint[1] == 1 and p.tint[2] == 0)"
        "assert(p:toggle() == false and not p.enabled)"
        "local q = fx.add { 'radial_blur', center = { 0.25, 0.5 } }:set { samples = 4.6 }"
        "assert(q.name == 'radial_blur' and math.type(q.samples) == 'integer')"
        "assert(q.samples == 5 and q.center[1] == 0.25)");
}

TEST(errors_report_the_line_and_do_not_modify_the_stack) {
    static const char *const cases[][2] = {
        {"fx.add('film_gain')", "unknown effect 'film_gain' (did you mean 'film_grain'?)"},
        {"fx.add('film_grain', { amuont = 1 })", "unknown film_grain parameter*'amount'?)"},
        {"fx.add('film_grain', { amount = 2 })", "film_grain.amount must be from 0 to 1, not 2"},
        {"fx.add('film_grain', { amount = '1' })", "*must be a number, not the string \"1\""},
        {"fx.add('film_grain', { 0.5 })", "*need names*"},
        {"fx.add('film_grain', { mix = 1.5 })", "*mix must be from 0 to 1*"},
        {"fx.add('film_grain', { texture = 'gone.png' })", "gone.png: no such file*"},
        {"fx.add('night_vision', { mask = 'scpoe' })", "*did you mean 'scope'?)"},
        {"fx.add('radial_blur', { samples = 2.5 })", "*must be an integer*"},
        {"p.amount = 0 / 0", "film_grain.amount is NaN"},
        {"p.tint = { 1, 1 }", "*list of 3 numbers"},
        {"p.tint = '#12345g'", "*must be a color*"},
        {"p.enabled = 1", "*must be a boolean*"},
        {"return p.amout", "*did you mean 'amount'?)"},
        {"p.toggle()", "*call a method with ':'*"},
        {"p:tween({ enabled = true }, 1)", "*is a boolean*"},
        {"p:tween({ amount = 1 }, -1)", "*0 seconds or more*"},
        {"p:tween({ amount = 1 }, 1, 'easein')", "*did you mean 'ease_in'?)"},
        {"p.scale.amount = 0 / 0", "*NaN"},
        {"fx.get('grain')", "*did you mean 'film_grain'?)"},
        {"fx.use('gogles')", "*did you mean 'goggles'?)"},
        {"fx.preset('x', { { 'sepia' }, exposur = 1 })", "*did you mean 'exposure'?)"},
        {"fx.preset('x', { 'sepia' })", "a pass must be a table*"},
        {"fx.preset('x', { { 'film_grain', amount = 9 } })", "*from 0 to 1*"},
        {"fx.preset('x', { version = 3, { 'future' } })", "*later release*"},
        {"key.bind('Entr', p)", "unknown key 'Entr' (did you mean 'Enter'?)"},
        {"key.bind('Crtl+A', p)", "*did you mean 'Ctrl'?)"},
        {"key.bind('A', 'froward')", "*did you mean 'forward'?)"},
        {"key.bind('A')", "*a function, a pass or an action's name, not nil"},
        {"game.on('tikc', print)", "unknown event 'tikc' (did you mean 'tick'?)"},
        {"return game.batery", "*did you mean 'battery'?)"},
        {"game.battery = 1", "game.battery is read-only"},
    };
    Session *session = fixture_open_with_code("p = fx.add('film_grain')");
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *code = g_strconcat("\n", cases[i][0], nullptr);
        g_autofree char *pattern = g_strconcat("code:2: ", cases[i][1], nullptr);
        const char *message = fixture_try_code(code);
        ASSERT_MATCHES(message, pattern);
    }
    ck_assert(is_frame_equal(session, "fx.add('film_grain')"));
}

TEST(passes_can_be_moved_and_removed) {
    Session *session =
        fixture_open_with_code("a, b, c = fx.add('invert'), fx.add('sepia'), fx.add('vignette')");
    fixture_run_code("c:move(1)");
    ck_assert_str_eq(fixture_list_pass_names(session), "vignette invert sepia ");
    fixture_run_code("c:move_after(a) b:move_before(c) a:move(99)");
    ck_assert_str_eq(fixture_list_pass_names(session), "sepia vignette invert ");
    fixture_run_code("b:remove() b:remove() b.mix = 0.5 b:move(1) assert(b.index == nil)");
    ck_assert(is_frame_equal(session, "fx.add('vignette') fx.add('invert')"));
}

TEST(a_failed_apply_reports_its_pass) {
    Stack *stack = session_get_stack(
        fixture_open_with_code("fx.add('invert') fx.add('blur', { name = 'soft' })"));
    Tween *sigma = &pass_get_param_state(stack_get_pass(stack, 1), 0)->value;
    ng_value valid = sigma->current;
    sigma->current.v[0] = NAN;
    g_autoptr(GError) failure = nullptr;
    ck_assert(!stack_apply(stack, &failure));
    ASSERT_MATCHES(failure->message, "soft: *");
    sigma->current = valid;
    ASSERT_OK(stack_apply(stack, &error));
}

TEST(the_stack_has_a_limit) {
    fixture_open_with_code("for _ = 1, 256 do fx.add('invert') end");
    ASSERT_MATCHES(fixture_try_code("fx.add('invert')"), "code:1: *limit of 256 passes");
    fixture_run_code("fx.use('goggles') assert(#fx.passes() > 256)");
    ASSERT_MATCHES(fixture_try_code(
                       "local p = {} for i = 1, 257 do p[i] = { 'invert' } end fx.preset('a', p)"),
                   "code:1: *limit of 256 passes");
}

TEST(tweens_advance_each_tick_and_an_assignment_cancels_them) {
    Session *session =
        fixture_open_with_code("p = fx.add('film_grain', { amount = 0, mix = 0 })"
                               "p:tween({ amount = 1, tint = { 0, 0, 0 }, rate = 1 }, 0.5)"
                               "p:tween({ mix = 1 }, 0.5, 'ease_in')");
    fixture_run_ticks(session, 15);
    fixture_run_code("assert(math.abs(p.amount - 0.5) + math.abs(p.tint[3] - 0.5) < 1e-9)"
                     "assert(math.abs(p.mix - 0.25) < 1e-9) p.rate = 24");
    fixture_run_ticks(session, 15);
    fixture_run_code("assert(p.amount == 1 and p.mix == 1 and p.rate == 24)");
}

TEST(a_scale_changes_the_image_and_not_the_value) {
    Session *session =
        fixture_open_with_code("p = fx.add('vignette', { amount = 0.8 }) fx.add('invert')"
                               "p.scale.amount = 0.5 fx.get('invert').scale:tween({ mix = 0 }, 0)"
                               "assert(p.amount == 0.8 and fx.scale(p).amount == 0.5)");
    ck_assert(is_frame_equal(session, "fx.add('vignette', { amount = 0.4 })"));
}

TEST(a_preset_runs_in_the_slot_and_overrides_by_name) {
    Session *session = fixture_open_with_code(
        "fx.add('invert') fx.preset_slot() v = fx.add('vignette', { name = 'rim' }) fx.add('blur')"
        "fx.preset('p', { { 'vignette', name = 'rim', amount = 0.8 }, { 'sepia' }, { 'blur' } })"
        "v.scale.amount = 0.5 fx.use('p') assert(v.amount == 0.8 and fx.get('rim') == v)");
    ck_assert_str_eq(fixture_list_pass_names(session), "invert sepia blur rim blur ");
    ck_assert(is_frame_equal(session, "fx.add('invert') fx.add('sepia') fx.add('blur')"
                                      "fx.add('vignette', { amount = 0.4 }) fx.add('blur')"));
}

TEST(deselecting_a_preset_restores_the_base_passes) {
    Session *session =
        fixture_open_with_code("v = fx.add('vignette') key.bind('V', v)"
                               "fx.preset('p', { { 'sepia', name = 'vignette' }, { 'blur' } })"
                               "fx.use('p') fx.add('invert')");
    ck_assert_str_eq(fixture_list_pass_names(session), "vignette invert blur ");
    fixture_press_key(session, "V");
    ck_assert(fixture_get_value(session, "vignette", "enabled") == 0);
    fixture_run_code(
        "blur = fx.get('blur') fx.use(nil) blur.mix = 0.5 assert(not v.enabled) v:toggle()");
    ck_assert(is_frame_equal(session, "fx.add('vignette') fx.add('invert')"));
}

TEST(presets_cross_fade_with_their_exposure) {
    const char *presets = "fx.preset('a', { { 'invert' }, exposure = 5 })"
                          "fx.preset('b', { { 'sepia' } }) fx.use('a') fx.use('b', 1)";
    Session *session = fixture_open_with_code(presets);
    fixture_run_code("assert(game.exposure == 5 and fx.current_preset() == 'b')");
    fixture_run_ticks(session, 30);
    fixture_run_code("assert(math.abs(game.exposure - 3) < 1e-9)");
    ng_image midpoint_frame = fixture_draw_frame(session);
    fixture_run_ticks(session, 30);
    fixture_run_code("assert(game.exposure == 1)");
    ck_assert_int_eq(ng_pipeline_pass_count(stack_get_pipeline(session_get_stack(session))), 1);
    ck_assert(is_frame_equal(session, "fx.add('sepia')"));
    ng_image expected = fixture_draw_frame(
        fixture_open_with_code("fx.add('invert', { mix = 0.5 }) fx.add('sepia', { mix = 0.5 })"));
    ck_assert_int_le(test_image_get_max_error(&midpoint_frame, &expected), 1);
}

TEST(cycling_visits_every_preset_and_none) {
    Session *session = fixture_open_with_code("fx.preset('mine', {})");
    fixture_run_code("for _, name in ipairs(fx.presets()) do assert(fx.next_preset(9) == name) end "
                     "assert(fx.next_preset() == nil and fx.previous_preset() == 'mine')");
    fixture_run_ticks(session, 1);
    ck_assert_str_eq(fixture_get_last_toast(session), "Preset: mine");
}

TEST(add_preset_appends_base_passes) {
    Session *session =
        fixture_open_with_code("fx.preset('p', { { 'sepia' }, { 'blur' }, exposure = 2 })"
                               "local p = fx.add_preset('p', { enabled = false })"
                               "assert(p.exposure == 2 and p.blur == p[2] and not p[1].enabled)");
    ck_assert_str_eq(fixture_list_pass_names(session), "p.sepia p.blur ");
}

TEST(paths_are_relative_to_the_script_that_contains_them) {
    scratch_write_file("lib/dark.CUBE", "LUT_1D_SIZE 2\r\n0 0 0\r\n0 0 0");
    scratch_write_file("lib/bad.cube", "LUT_1D_SIZE 2\n0 0 0\n0 x 0\n");
    scratch_write_file("lib/grade.lua",
                       "return function(file) local p = fx.add('lut', { file = file }) end");
    Session *session = fixture_open_with_script("require 'lib.grade' 'dark.CUBE'", nullptr);
    ng_image frame = fixture_draw_frame(session);
    ck_assert(test_image_get_mean(&frame) == 0);

    scratch_write_file("look.lua", "fx.add('lut', { file = 'lib/bad.cube' })");
    ck_assert(!session_reload(session));
    ASSERT_MATCHES(session->notifications.error, "*look.lua:1: *lib/bad.cube:3: *");
    scratch_write_file("look.lua", "\nfx.preset('p', { { 'lut', file = 'photo.png' } })");
    ck_assert(!session_reload(session));
    ASSERT_MATCHES(session->notifications.error, "*look.lua:2: *photo.png: *");
}

/* After any sequence of operations, the stack can be listed and drawn. */
TEST_EACH(random_operations_preserve_stack_invariants, 4) {
    Session *session = fixture_open_with_code(
        "local names, handles = { 'a', 'b', 'c' }, {} local function pick_random(t) "
        "return t[math.random(math.max(#t, 1))] end "
        "local function entry() return { pick_random { 'invert', 'trails' }, name = "
        "pick_random(names) } end "
        "local steps = { function() handles[#handles + 1] = fx.add(entry()) end, fx.preset_slot,"
        " function() fx.preset('p', { entry(), entry(), ordered = math.random(2) == 1 }) end,"
        " function() fx.preset('q', { entry(), without = { pick_random(names) } }) end,"
        " function() pcall(fx.use, pick_random { 'p', 'q' }, math.random(0, 2) / 30) end, fx.use,"
        " function() handles[#handles + 1] = pick_random(fx.passes()) end, collectgarbage }"
        "for _, act in ipairs { 'remove', 'toggle', 'move', 'reset' } do steps[#steps + 1] = "
        " function() local p = pick_random(handles) if p then p[act](p, math.random(9)) end end "
        "end "
        "game.on('tick', function() for _ = 1, 3 do pick_random(steps)() end "
        " for i, p in ipairs(fx.passes()) do assert(p.index == i) end end)");
    g_autofree char *seed = g_strdup_printf("math.randomseed(%d)", _i);
    fixture_run_code(seed);
    for (int tick = 0; tick < 200; tick++) {
        fixture_run_ticks(session, 1);
        fixture_draw_frame(session);
    }
}
