# `make bench` times the program as a subprocess. BASE=other/nightglass compares a second build with
# it, and ONLY=text runs only the rows whose names contain that text.
$(BUILD)/run-bench: $(call objects,$(wildcard tests/bench/*.c)) $(ARCHIVES)
	$(LINK)

.PHONY: bench
bench: $(BUILD)/run-bench $(PROGRAM)
	@$< '$(ONLY)' $(abspath $(PROGRAM) $(BASE))
