# Checks that the `fx` and `sl` bindings work without the world, the renderer or SDL. It links
# objects, not an archive, so that a reference from any of them to another layer fails the link.
SCRIPT_LIBRARY_DIRECTORIES := game/base game/image game/effect_stack game/script/sandbox \
	game/script/fx game/script/shader
SCRIPT_LIBRARY_TEST := $(BUILD)/script-library-test

$(SCRIPT_LIBRARY_TEST): $(call objects,$(call sources,tests/script_library $(SCRIPT_LIBRARY_DIRECTORIES))) \
		$(if $(LUA_ARCHIVE),$(BUILD)/obj/$(LUA_PACKAGE).o) $(BUILD)/libnightglass.a
	$(filter-out -lSDL2%,$(LINK))

.PHONY: test-script-library
test: test-script-library
test-script-library: $(SCRIPT_LIBRARY_TEST)
	@$(EMULATOR) $< tests/script_library/effects.lua
