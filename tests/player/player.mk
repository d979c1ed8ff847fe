# The route-following player plays the levels and records its runs, which the tests replay.
# `make replays` also records the title screen's run again.
PLAYER := $(BUILD)/route-player
RUNS := $(foreach level,dock labs reactor,$(foreach route,win other walk sprint,\
	tests/player/runs/$(level)-$(route).ngr))

$(PLAYER): $(call objects,$(call sources,tests/player)) $(ARCHIVES)
	$(LINK)

tests/player/runs/%.ngr: $(PLAYER) $(wildcard scripts/levels/*.lua scripts/levels/kits/*.lua)
	@mkdir -p $(@D)
	$(call say,PLAY) $(PLAYER) $* $@

.PHONY: replays
replays: $(RUNS) $(PLAYER)
	@mkdir -p assets/replays
	$(PLAYER) title assets/replays/title.ngr

test-frames test-playthrough check-arm64 check-threads: $(RUNS)
