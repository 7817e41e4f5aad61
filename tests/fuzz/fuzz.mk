# `make fuzz` runs each reader under libFuzzer, ASan and UBSan. What it finds is in build/fuzz/.

FUZZ_SECONDS ?= 600
FUZZERS ?= sticks cake kittens sudoku exact-cover answer case-file results
FUZZ_FLAGS := -O1 -g -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all

.PHONY: fuzz

fuzz:
	@$(MAKE) --no-print-directory BUILD=$(BUILD)/fuzz CC=clang CFLAGS='$(FUZZ_FLAGS)' \
	    $(addprefix fuzz/,$(FUZZERS))

$(BUILD)/fuzzer: $(call objects_of,$(call sources_in,tests/fuzz)) $(BUILD)/support.a $(BUILD)/internal.a
	@$(LINK) -fsanitize=fuzzer $^ $(PROGRAM_LIBS) -o $@

fuzz/%: $(BUILD)/fuzzer
	@mkdir -p $(BUILD)/corpus/$*
	@FUZZ_TARGET=$* $< -max_total_time=$(FUZZ_SECONDS) -max_len=4096 -timeout=25 \
	    -artifact_prefix=$(BUILD)/$*- $(BUILD)/corpus/$* tests/fuzz/inputs/$* 2>$(BUILD)/$*.log || \
	    { tail -n 60 $(BUILD)/$*.log; exit 1; }
	@echo "$*: $$(tail -n 1 $(BUILD)/$*.log)"
