# `make bench-shaders` times each Lua shader in tests/bench/shaders against its GLSL version on
# Mesa's llvmpipe. ONLY=text runs only the shaders whose names contain that text.
$(BUILD)/run-shader-bench: $(call objects,$(call sources,tests/bench/shaders) tests/support/images.c) $(ARCHIVES)
	$(LINK) $(shell $(PKG_CONFIG) --libs egl opengl check)

.PHONY: bench-shaders
bench-shaders: $(BUILD)/run-shader-bench
	@$< '$(ONLY)' $(sort $(wildcard tests/bench/shaders/*.lua))
