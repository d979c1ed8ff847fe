# `make frame-hashes` rewrites tests/frame_hashes.txt, which `make test-frame_hashes` checks.
.PHONY: frame-hashes
frame-hashes: $(BUILD)/run-tests
	@UPDATE_FRAME_HASHES=1 CK_RUN_SUITE=frame_hashes $<
