# `make check-determinism` compares every frame of REPLAYS across instruction sets and thread counts.
# `make test-determinism` compares a seeded sample of those frames.
REPLAYS ?= assets/replays/title.ngr $(wildcard tests/samples/v1/*-win.ngr)

.PHONY: check-determinism
check-determinism: $(PROGRAM)
	@tests/determinism/run $(DETERMINISM_FLAGS) $(PROGRAM) $(REPLAYS)
