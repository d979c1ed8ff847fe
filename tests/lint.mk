# `make lint` checks all C and Lua; `make lint LINTED="a.c b.h"` checks only those C files.
SOURCE_DIRECTORIES := assets docs effects game scripts tests
LINTED ?= $(shell find $(SOURCE_DIRECTORIES) -name '*.[ch]')
TIDY_TARGETS := $(addprefix tidy-,$(filter %.c,$(LINTED)))
TIDY_ISA := $(if $(filter avx2,$(ISAS)),avx2,baseline)

.PHONY: lint lint-format lint-includes lint-lua format $(TIDY_TARGETS)
lint: lint-format lint-includes lint-lua $(TIDY_TARGETS)

lint-format:
	@clang-format-22 --dry-run --Werror $(LINTED)

lint-includes:
	@tests/lint-includes

# Not ".": luacheck walks even excluded directories, and the arm64 sysroot has links that loop.
# tests/samples holds files that released versions wrote or read, which must stay unchanged.
lint-lua:
	luacheck --quiet $(SOURCE_DIRECTORIES) --exclude-files 'tests/samples/**'

$(TIDY_TARGETS): tidy-%:
	@clang-tidy-22 --quiet $* -- $(BASE_FLAGS) $(GAME_FLAGS) $(TEST_FLAGS) -Iassets/src -fno-caret-diagnostics \
		$(if $(filter $(KERNEL_PATTERNS),$*),-DNG_ISA=$(TIDY_ISA) -DNG_ISA_$(TIDY_ISA) $(ISA_FLAGS_$(TIDY_ISA)))

format:
	@clang-format-22 -i $(LINTED)
