# `make soak` plays for an hour of game time, which is too long for `make test`.
$(BUILD)/run-soak: $(call objects,$(call sources,tests/soak tests/support)) $(ARCHIVES)
	$(LINK) $(shell $(PKG_CONFIG) --libs check)

# `make bench-window` times the real window under Xvfb.
.PHONY: soak bench-window
soak: $(BUILD)/run-soak
	@CK_TIMEOUT_MULTIPLIER=10 $<

bench-window: $(PROGRAM)
	@xvfb-run -a -s '-screen 0 1280x720x24' tests/window/measure $(PROGRAM)
