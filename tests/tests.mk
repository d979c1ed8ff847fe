# `make test` runs everything; `make test-NAME` runs the suite in NAME_test.c.
TEST_SOURCES := $(call sources,$(wildcard tests/support tests/unit tests/cli tests/window))
TEST_FLAGS = -Itests $(call package_flags,check)
RUNNER := $(BUILD)/run-tests
SUITES := $(patsubst %_test.c,test-%,$(notdir $(filter %_test.c,$(TEST_SOURCES))))

$(BUILD)/obj/tests/%.o: GAME_FLAGS += $(TEST_FLAGS)

$(RUNNER): $(call objects,$(TEST_SOURCES)) $(ARCHIVES)
	$(LINK) $(shell $(PKG_CONFIG) --libs check)

.PHONY: test test-suites test-frames test-install $(SUITES)
test: test-suites test-frames test-install
test-suites: $(SUITES)

$(SUITES): test-%: $(RUNNER) $(PROGRAM)
	@CK_RUN_SUITE=$* $(RUNNER)

test-frames: $(PROGRAM)
	$(EMULATOR) $(PROGRAM) test tests/frames --report $(BUILD)/report

test-install: all
	@MAKE=$(MAKE) PROGRAM=$(PROGRAM) tests/install/run
