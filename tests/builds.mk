# The same tests on other builds and CPUs, each in a build directory of its own.
SANITIZED_CFLAGS := -O1 -g1 -Werror -fno-omit-frame-pointer -fno-sanitize-recover=all
SANITIZED_ENV := G_SLICE=always-malloc UNCAPPED_MEMORY=1
# A CPU without AVX-512 never runs those kernels, so instrumenting or optimizing them is wasted.
SANITIZED_ISA_FLAGS := $(if $(shell grep -sm1 avx512f /proc/cpuinfo),,\
	ISA_FLAGS_avx512="$(ISA_FLAGS_avx512) -O0 -g0 -fno-sanitize=all")
# These start no thread, so they cannot race. ThreadSanitizer makes the first two exceed their limits
# on CPU time.
SINGLE_THREADED_SUITES := limits time_limit formula hud level playthrough reload scene_render
SYSROOT := $(CURDIR)/build-arm64/sysroot
ARM64_LIBS := $(SYSROOT)/usr/lib/aarch64-linux-gnu

.PHONY: check-address check-threads check-clang check-no-avx check-avx512 check-arm64

# The fuzzers share this build. Counting the kernels' branches would only slow them down.
ADDRESS_BUILD := BUILD=build-address CC=clang-22 KERNEL_FLAGS=-fno-sanitize=fuzzer-no-link \
	$(SANITIZED_ISA_FLAGS) CFLAGS="$(SANITIZED_CFLAGS) -fsanitize=address,undefined,fuzzer-no-link"

check-address:
	$(SANITIZED_ENV) $(MAKE) $(ADDRESS_BUILD) test-suites test-frames

# The route player is single-threaded too, so the default build records the runs.
check-threads:
	$(SANITIZED_ENV) TSAN_OPTIONS="halt_on_error=1 suppressions='$(CURDIR)/tests/thread_suppressions.txt'" \
	$(MAKE) BUILD=build-threads CC=clang-22 $(SANITIZED_ISA_FLAGS) CFLAGS="$(SANITIZED_CFLAGS) -fsanitize=thread" \
		RUNS= $(filter-out $(SINGLE_THREADED_SUITES:%=test-%),$(SUITES)) test-frames

check-clang:
	$(MAKE) BUILD=build-clang CC=clang-22 CFLAGS="-O2 -Werror" test-frames

check-no-avx:
	$(MAKE) test-frames EMULATOR="qemu-x86_64 -cpu Nehalem"

# For a machine without AVX-512: SIMDe stands in for its intrinsics, at the full 16 lanes.
check-avx512:
	$(MAKE) BUILD=build-avx512 CFLAGS="-O1" CPPFLAGS="'-D__builtin_cpu_supports(set)=1'" \
		ISA_FLAGS_avx512="-mavx2 -Itests/emulated" test-frames test-every_effect test-frame_hashes test-determinism

# It replays the runs that this machine recorded, so the world must agree across the two as well.
check-arm64: $(SYSROOT)/ready
	PKG_CONFIG_SYSROOT_DIR=$(SYSROOT) PKG_CONFIG_LIBDIR=$(ARM64_LIBS)/pkgconfig:$(SYSROOT)/usr/share/pkgconfig \
	$(MAKE) BUILD=build-arm64 CC="clang-22 --target=aarch64-linux-gnu --sysroot=$(SYSROOT)" CFLAGS="-O2 -Werror" \
		LDFLAGS="-fuse-ld=lld-22 -Wl,--allow-shlib-undefined" EMULATOR="qemu-aarch64 -L $(SYSROOT)" RUNS= test-frames

$(SYSROOT)/ready:
	rm -rf $(SYSROOT) && mkdir -p $(SYSROOT)
	mmdebstrap --quiet --variant=extract --architectures=arm64 --include="libgcc-12-dev $$(packaging/install-deps --libraries)" \
		$$(. /etc/os-release && echo $$VERSION_CODENAME) $(SYSROOT)
	touch $@
