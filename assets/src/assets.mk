# Each subdirectory is a generator program, whose argument is the output directory.
# `make assets` runs them all, and `make assets-NAME` runs one.
GENERATORS := $(notdir $(patsubst %/,%,$(wildcard assets/src/*/)))

$(BUILD)/obj/assets/%.o: GAME_FLAGS += -Iassets/src

define generator_rule
$(BUILD)/generate-$(1): $(call objects,$(call sources,assets/src/$(1))) $(ARCHIVES)
	$$(LINK)
endef
$(foreach name,$(GENERATORS),$(eval $(call generator_rule,$(name))))

.PHONY: assets $(GENERATORS:%=assets-%)
assets: $(GENERATORS:%=assets-%)

$(GENERATORS:%=assets-%): assets-%: $(BUILD)/generate-%
	$< assets
