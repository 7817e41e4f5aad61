# The tests, the linters and the benchmark. Each check is a target, so that -j runs them side by side.

SUPPORT_SOURCES := $(call sources_in,tests/support)
TEST_SOURCES := $(sort $(wildcard tests/test_*.c))
TESTS := $(TEST_SOURCES:%.c=$(BUILD)/%)
UNIT_RUNS := $(TEST_SOURCES:tests/%.c=unit/%)
SYSTEM_RUNS := $(patsubst tests/%.py,%,$(sort $(wildcard tests/system/test_*.py)))

.PHONY: test check run-tests test-keys test-system test-pages test-install test-python ci \
    release-check asan asan-all tsan bench format lint analyse $(UNIT_RUNS) $(SYSTEM_RUNS)

# ---- cmocka ----

$(BUILD)/support.a: $(call objects_of,$(SUPPORT_SOURCES))

$(BUILD)/tests/test_%: $(BUILD)/tests/test_%.o $(BUILD)/support.a $(BUILD)/internal.a
	@$(LINK) $^ -lcmocka $(PROGRAM_LIBS) -o $@

# EMULATOR starts each program, as qemu-aarch64 does those of a cross build. A program's output is
# held back, so that it is not mixed with another's.
$(UNIT_RUNS): unit/%: $(BUILD)/tests/%
	@$(EMULATOR) $< >$<.log 2>&1; status=$$?; cat $<.log; exit $$status

run-tests: all $(UNIT_RUNS)
	@echo "$(words $(UNIT_RUNS)) test programs passed"

test:
	@$(install_packages) build test
	@$(MAKE) $(ALL_CORES) --keep-going check

# The name that packagers expect. Unlike `make test`, it installs nothing.
check: run-tests test-keys

# ---- End to end ----

UNITTEST = cd tests/system && CROSSCOVER=$(abspath $(BUILD)/crosscover) $(PYTHON) -B -m unittest -v

test-keys: all
	@$(UNITTEST) test_keys.Sample

$(SYSTEM_RUNS): system/%: all
	@$(UNITTEST) $*

# Examples in the manual import the package. A sanitized build runs none of them.
system/test_docs system/test_custom: $(if $(findstring -fsanitize,$(CFLAGS)),,python)

test-system: $(SYSTEM_RUNS)

test-pages: all
	tests/pages/run $(BUILD)/crosscover

test-install:
	tests/install/run tarball

test-python: python
	PYTHON=$(PYTHON) BUILD=$(BUILD) tests/python/run

# ---- Sanitizers: each builds in a folder of its own, with the assertions ----

sanitized = $(MAKE) --no-print-directory ASSERTIONS=1 BUILD=$(BUILD)/$(1) CFLAGS='-O1 -g $(2)'
UNDER_ASAN = $(call sanitized,asan,-fsanitize=address -fsanitize=undefined -fno-sanitize-recover=all)

# These are the end-to-end tests that mostly wait for other programs, or repeat the cmocka tests.
SLOW_UNDER_ASAN := $(addprefix system/test_,class judges keys programs schema tiling)

asan:
	+@$(UNDER_ASAN) run-tests $(filter-out $(SLOW_UNDER_ASAN),$(SYSTEM_RUNS))

asan-all:
	+@$(UNDER_ASAN) run-tests test-system

# ThreadSanitizer cannot start under the widest address randomisation of newer kernels.
tsan:
	+@$(call sanitized,tsan,-fsanitize=thread) unit/test_library unit/test_library_settings unit/test_share \
	    EMULATOR="$$(setarch -R true 2>/dev/null && echo setarch -R)"

# ---- Linters. `make lint FILES="a.c b.h"` looks at just those ----

FILES ?= $(filter-out tests/failing/%,$(shell find $(CODE_FOLDERS) -name '*.[ch]'))
COMPILED = $(filter-out $(LEFT_OUT),$(filter %.c,$(FILES)))
TIDIED = $(addprefix tidy/,$(COMPILED))
ANALYSED = $(addprefix analyse/,$(COMPILED))
LINT_FLAGS = $(LANGUAGE) -idirafter api $(call file_flags,$*) $(if $(filter bindings/%,$*),$(PYTHON_FLAGS))

format:
	@clang-format -i $(FILES)

lint: $(TIDIED) $(if $(filter file,$(origin FILES)),lint-scripts)
	@clang-format --dry-run --Werror $(FILES)
	@scripts/check-includes
	@$(PYTHON) -m flake8 bindings tests docs
	@$(PYTHON) -m mypy --strict --cache-dir=$(BUILD)/mypy bindings/python docs/examples/target-sudoku

$(TIDIED): tidy/%:
	@$(CC) $(LINT_FLAGS) $(WARNINGS) -Werror -fsyntax-only $*
	@clang-tidy --quiet --checks='-clang-analyzer-*' $* -- $(LINT_FLAGS) 2>/dev/null

analyse: $(ANALYSED)

# Unless it is told to, the analyser starts from no function of a header, where some searches are.
$(ANALYSED): analyse/%:
	@clang-tidy --quiet --checks='-bugprone-*,-readability-*,-performance-*,-misc-*' $* -- \
	    $(LINT_FLAGS) -Xclang -analyzer-opt-analyze-headers 2>/dev/null

# ---- All of them ----

# With `make test`, this is .ci/run. The longest come first.
ci: asan test-system test-playground test-pages test-install test-python tsan lint

release-check:
	@$(install_packages) build test system python lint sanitize cross
	@$(MAKE) $(ALL_CORES) --keep-going analyse asan-all
	tests/cross/run aarch64
	tests/cross/run i686
	tests/install/run clone

bench: all $(if $(filter python,$(or $(SECTIONS),python)),python)
	@$(PYTHON) -B tests/bench/bench.py --program $(BUILD)/crosscover \
	    $(if $(PEERS),--peers $(PEERS)) $(SECTIONS)
