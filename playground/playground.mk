# `make playground` builds build/playground.html: the library as WebAssembly, inside one page.

WASM := $(BUILD)/wasm
WASM_CC := clang --target=wasm32-wasi
# With vector instructions, clang 14 does not finish the sudoku search in ten minutes.
WASM_CFLAGS := -O2 -std=c11 -D_DEFAULT_SOURCE -DNDEBUG -ffp-contract=off -I. -Iplayground/wasi
WASM_SOURCES := playground/engine.c \
    $(filter-out %_avx2.c,$(call sources_in,$(filter-out api,$(LIBRARY_FOLDERS))))
# The stack comes first in memory, so that to overflow it is a trap, and overwrites nothing.
WASM_LDFLAGS := -mexec-model=reactor -Wl,--strip-all,--stack-first,-z,stack-size=8388608 \
    -Wl,--import-undefined,--export=engine_describe,--export=engine_study,--export=calloc

.PHONY: playground test-playground lint-scripts

playground:
	@$(install_packages) wasm
	@$(MAKE) $(ALL_CORES) $(BUILD)/playground.html

$(WASM)/%.o: %.c
	@mkdir -p $(@D)
	@echo "  WASM $<"
	@$(WASM_CC) $(WASM_CFLAGS) -MMD -MP -c $< -o $@

$(WASM)/engine.wasm: $(WASM_SOURCES:%.c=$(WASM)/%.o) $(BUILD)/rule_explanations.c
	@$(WASM_CC) $(WASM_CFLAGS) $(WASM_LDFLAGS) $^ -o $@

$(WASM)/module.js: $(WASM)/engine.wasm
	@{ echo 'const MODULE = `'; base64 <$<; echo '`;'; } >$@

$(BUILD)/playground.html: playground/playground.html $(WASM)/module.js $(WEB)/inline.awk \
    $(wildcard playground/*.js playground/*.css $(WEB)/*.js $(WEB)/*.css)
	@awk -v folders="playground $(WEB) $(WASM)" -f $(WEB)/inline.awk $< >$@
	@echo "Open $@ in a browser."

test-playground: all $(BUILD)/playground.html
	tests/pages/run $(BUILD)/crosscover test_playground

# ESLint and TypeScript, at the versions that package.json names.
$(BUILD)/node/installed: playground/package.json
	@mkdir -p $(@D)
	@cp $< $(@D)
	@npm install --prefix $(@D) --silent --no-audit --no-fund --ignore-scripts
	@touch $@

lint-scripts: $(BUILD)/node/installed
	@NODE_PATH=$(abspath $(<D))/node_modules $(<D)/node_modules/.bin/eslint \
	    --config playground/eslint.config.cjs playground
	@$(<D)/node_modules/.bin/tsc --project playground

-include $(shell find $(WASM) -name '*.d' 2>/dev/null)
