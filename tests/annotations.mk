# `make annotations` writes scripts/types/generated.lua again from the program's tables.
.PHONY: annotations
annotations: $(BUILD)/run-tests
	@NIGHTGLASS_WRITE_ANNOTATIONS=1 CK_RUN_SUITE=annotations $<
