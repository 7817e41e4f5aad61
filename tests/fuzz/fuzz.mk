# `make fuzz` runs each reader under libFuzzer, ASan and UBSan. What it finds is in build/fuzz/.

FUZZ_SECONDS ?= 600
FUZZERS ?= $(notdir $(wildcard tests/fuzz/inputs/*))
FUZZ_FLAGS := -O1 -g -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all
FUZZ_RUNS := $(addprefix fuzz-,$(FUZZERS))

.PHONY: fuzz $(FUZZ_RUNS)

fuzz:
	@$(MAKE) --no-print-directory BUILD=$(BUILD)/fuzz CC=clang CFLAGS='$(FUZZ_FLAGS)' \
	    $(FUZZ_RUNS)

$(BUILD)/fuzzer: $(call objects_of,$(call sources_in,tests/fuzz)) $(BUILD)/support.a $(BUILD)/internal.a
	@$(LINK) -fsanitize=fuzzer $^ $(PROGRAM_LIBS) -o $@

$(FUZZ_RUNS): fuzz-%: $(BUILD)/fuzzer
	@mkdir -p $(BUILD)/corpus/$*
	@FUZZ_TARGET=$* $< -max_total_time=$(FUZZ_SECONDS) -max_len=4096 -timeout=200 \
	    -artifact_prefix=$(BUILD)/$*- $(BUILD)/corpus/$* tests/fuzz/inputs/$* 2>$(BUILD)/$*.log || \
	    { tail -n 60 $(BUILD)/$*.log; exit 1; }
	@echo "$*: $$(tail -n 1 $(BUILD)/$*.log)"
