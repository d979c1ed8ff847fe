# An interpreter loop is unrolled over several vectors, and is much faster with their instructions
# interleaved. Clang schedules them so by default; GCC on x86 needs these flags.
INTERLEAVE_FLAGS := $(if $(findstring clang,$(shell $(CC) --version)),,-fschedule-insns -fsched-pressure)
$(BUILD)/obj/effects/shader/%.o: LIB_FLAGS += $(INTERLEAVE_FLAGS)
