# make [deps] [all | run | test | lint | assets | install | clean]
PREFIX ?= /usr/local
BUILD ?= build
CFLAGS ?= -O2 -g
PKG_CONFIG ?= pkg-config
MAKEFLAGS += --no-print-directory --no-builtin-rules
.DELETE_ON_ERROR:
.SECONDARY:

ifneq ($(filter deps,$(MAKECMDGOALS)),)
# The other goals wait for a second make, which sees the packages that `deps` installed.
LATER_GOALS := $(filter-out deps,$(MAKECMDGOALS))
.PHONY: deps $(LATER_GOALS)
deps:
	@packaging/install-deps $(LATER_GOALS) $(filter clang-22,$(CC))
	$(if $(LATER_GOALS),@$(MAKE) $(LATER_GOALS))
$(LATER_GOALS): deps
	@:
else

ifeq ($(filter -j% --jobserver%,$(MAKEFLAGS) $(shell echo "$$MAKEFLAGS"))$(filter clean,$(MAKECMDGOALS)),)
MAKEFLAGS += -j$(shell getconf _NPROCESSORS_ONLN)
endif

# Asks the preprocessor, because cc may be either compiler under any name.
COMPILER_CHECK := '__clang_major__ >= 22 || __GNUC__ >= 16'
ifneq ($(MAKECMDGOALS),clean)
ifneq ($(strip $(shell printf '\043if %s\nok\n\043endif\n' $(COMPILER_CHECK) | $(CC) -E -P - 2>/dev/null)),ok)
$(error Nightglass needs GCC 16 or Clang 22, and CC=$(CC) is older or missing; try `make deps all CC=clang-22`)
endif
endif

# Debian calls it lua5.4, and Fedora and Arch call it lua.
LUA_PACKAGE ?= lua5.4
PACKAGES := sdl2 SDL2_mixer glib-2.0 libpng libjpeg libdeflate libexif \
	lcms2 libtiff-4 libwebpdemux
package_flags = $(patsubst -I%,-isystem %,$(shell $(PKG_CONFIG) --cflags $(1)))
PACKAGE_CFLAGS := $(call package_flags,$(PACKAGES) $(LUA_PACKAGE))
# giflib has a pkg-config file only on Debian.
PACKAGE_LIBS := $(shell $(PKG_CONFIG) --libs $(PACKAGES)) -lgif -lm -pthread

# Lua's ^ must call the deterministic __wrap_pow, so a static Lua is relinked with pow renamed. A
# shared Lua cannot be, so without a static one the executables export __wrap_pow as pow.
LUA_LIBS := $(shell $(PKG_CONFIG) --libs $(LUA_PACKAGE))
LUA_FILE := $(patsubst -l%,lib%.a,$(filter -llua%,$(LUA_LIBS)))
LUA_ARCHIVE ?= $(wildcard $(or $(patsubst -L%,%/$(LUA_FILE),$(filter -L%,$(LUA_LIBS))),\
	$(shell $(CC) -print-file-name=$(LUA_FILE))))
ifeq ($(LUA_ARCHIVE),)
# With GNU ld, the definition has no effect on a shared library if it follows -lm.
PACKAGE_LIBS := -Wl,-u,__wrap_pow,--defsym=pow=__wrap_pow $(LUA_LIBS) $(PACKAGE_LIBS)
endif

# These follow CFLAGS, because fused or reordered arithmetic would change the frames' bytes.
EXACT_FLAGS := -ffp-contract=off -fno-fast-math -fno-math-errno -ffp-contract=off
BASE_FLAGS := -std=c23 -D_GNU_SOURCE -Wall -Wextra -Wshadow -Wno-psabi -pthread -Ieffects
LIB_FLAGS := -fPIC -fvisibility=hidden
GAME_FLAGS = -Igame $(PACKAGE_CFLAGS)

ARCH := $(firstword $(subst -, ,$(shell $(CC) -dumpmachine)))
ISAS := baseline $(if $(filter x86_64,$(ARCH)),avx2 avx512) $(if $(filter aarch64,$(ARCH)),neon)
ISA_FLAGS_avx2 := -mavx2
ISA_FLAGS_avx512 := -mavx512f -mavx512bw -mavx512dq -mavx512vl

# Kernels are compiled once for each instruction set.
KERNEL_PATTERNS := effects/passes/% %_simd.c
sources = $(sort $(shell find $(1) -name '*.c'))
objects = $(patsubst %.c,$(BUILD)/obj/%.o,$(filter-out $(KERNEL_PATTERNS),$(1))) \
	$(foreach isa,$(ISAS),$(patsubst %.c,$(BUILD)/obj/%.$(isa).o,$(filter $(KERNEL_PATTERNS),$(1))))

LIB_OBJECTS := $(call objects,$(call sources,effects))
GAME_OBJECTS := $(call objects,$(filter-out game/main.c,$(call sources,game)))
PROGRAM := $(BUILD)/nightglass
ARCHIVES := $(BUILD)/libgame.a $(BUILD)/libnightglass.a

.PHONY: all run clean
all: $(PROGRAM)

run: $(PROGRAM)
	$(PROGRAM)

clean:
	rm -rf $(BUILD)

# `make V=1` shows whole commands.
say = $(if $(V),,@echo "  $(1) $@";)
LINK = $(call say,LINK) $(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(PACKAGE_LIBS)
COMPILE = $(call say,CC) $(CC) $(BASE_FLAGS) $(if $(filter effects/%,$<),$(LIB_FLAGS),$(GAME_FLAGS)) \
	$(CPPFLAGS) $(CFLAGS) $(EXACT_FLAGS) -MMD -MP -c $< -o $@

$(PROGRAM): $(BUILD)/obj/game/main.o $(ARCHIVES)
	$(LINK)

$(BUILD)/libnightglass.a: $(LIB_OBJECTS)
$(BUILD)/libgame.a: $(GAME_OBJECTS) $(if $(LUA_ARCHIVE),$(BUILD)/obj/$(LUA_PACKAGE).o)
$(ARCHIVES):
	@rm -f $@
	$(call say,AR) $(AR) qcs $@ $^

$(BUILD)/obj/$(LUA_PACKAGE).o: $(LUA_ARCHIVE) $(BUILD)/settings
	$(call say,LINK) $(CC) $(filter -fuse-ld=%,$(LDFLAGS)) -r -nostdlib -o $@ \
		-Wl,--wrap=pow,--whole-archive $< -Wl,--no-whole-archive

# Every object depends on this record, so a change of compiler or flags rebuilds them.
SETTINGS := $(CC) $(BASE_FLAGS) $(CPPFLAGS) $(CFLAGS) $(EXACT_FLAGS)
ifneq ($(SETTINGS),$(file <$(BUILD)/settings))
$(shell mkdir -p $(BUILD))
$(file >$(BUILD)/settings,$(SETTINGS))
endif
$(BUILD)/settings:
	@mkdir -p $(@D) && touch $@

$(BUILD)/obj/%.o: %.c $(BUILD)/settings
	@mkdir -p $(@D)
	$(COMPILE)

define kernel_rule
$(BUILD)/obj/%.$(1).o: %.c $(BUILD)/settings
	@mkdir -p $$(@D)
	$$(COMPILE) -DNG_ISA=$(1) -DNG_ISA_$(1) $(ISA_FLAGS_$(1)) $(KERNEL_FLAGS)
endef
$(foreach isa,$(ISAS),$(eval $(call kernel_rule,$(isa))))

include $(sort $(wildcard */*.mk */*/*.mk))
-include $(shell mkdir -p $(BUILD)/obj && find $(BUILD)/obj -name '*.d')
endif
