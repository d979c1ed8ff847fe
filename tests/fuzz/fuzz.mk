# `make fuzz` gives each parser a quick seeded run under libFuzzer, and `make fuzz-NAME` one of
# them. FUZZ_FLAGS=-max_total_time=600 makes the runs long ones.
FUZZERS := $(patsubst %_fuzz.c,%,$(notdir $(wildcard tests/fuzz/*_fuzz.c)))
FUZZ_FLAGS ?= -seed=1 -runs=20000 -max_total_time=20
FUZZ_BUILD := build-address

$(BUILD)/%-fuzzer: $(BUILD)/obj/tests/fuzz/%_fuzz.o $(ARCHIVES)
	$(LINK) -fsanitize=fuzzer $(ARCHIVES)
$(BUILD)/shader-fuzzer: $(BUILD)/obj/tests/support/random_shader.o

.PHONY: fuzz fuzzers $(FUZZERS:%=fuzz-%)
fuzz: $(FUZZERS:%=fuzz-%)

fuzzers:
	@$(MAKE) $(ADDRESS_BUILD) $(FUZZERS:%=$(FUZZ_BUILD)/%-fuzzer)

$(FUZZERS:%=fuzz-%): fuzz-%: fuzzers
	@mkdir -p $(FUZZ_BUILD)/corpus/$*
	$(FUZZ_BUILD)/$*-fuzzer -verbosity=0 -print_funcs=0 -timeout=20 -artifact_prefix=$(FUZZ_BUILD)/$*- $(FUZZ_FLAGS) \
		$(FUZZ_BUILD)/corpus/$* $(wildcard tests/fuzz/seeds/$*)
