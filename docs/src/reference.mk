# `make reference` rewrites docs/effects.md and its images; `make test` fails if its text is stale.
$(BUILD)/print-reference: $(BUILD)/obj/docs/src/reference.o $(ARCHIVES)
	$(LINK)

PRINT_REFERENCE = { cat docs/src/reference-head.md && $(BUILD)/print-reference; }

.PHONY: reference test-reference
reference: $(BUILD)/print-reference $(PROGRAM)
	$(PRINT_REFERENCE) >docs/effects.md
	docs/src/render-reference-images $(PROGRAM)

test: test-reference
test-reference: $(BUILD)/print-reference
	@$(PRINT_REFERENCE) | diff docs/effects.md - || { echo "docs/effects.md is stale: run make reference"; exit 1; }
