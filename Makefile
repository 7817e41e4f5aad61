# `make` builds build/crosscover. docs/developing.md lists the other targets.

MAKEFLAGS += --no-builtin-rules

BUILD ?= build
CFLAGS ?= -O3 -g

WARNINGS := -Wall -Wextra -Wconversion -Wshadow -Wstrict-prototypes -Wmissing-prototypes
# $(call target_defines,MACRO) is empty unless the compiler or core/cpu.h defines it.
target_defines = $(shell $(CC) $(CPPFLAGS) $(CFLAGS) -dM -E core/cpu.h 2>/dev/null | grep -w $(1))
# Node counts are the same on every machine only if all round alike. So there are no fused
# multiply-adds, and 32-bit x86 does without the x87 unit, which keeps extra digits.
ROUNDING := -ffp-contract=off $(if $(call target_defines,__i386__),-msse2 -mfpmath=sse)
LANGUAGE := -std=c11 -D_GNU_SOURCE -D_FILE_OFFSET_BITS=64 -I. $(ROUNDING) -pthread
# Some assertions walk a whole structure at every node, so only `make ASSERTIONS=1` checks them.
CHECKS := $(if $(ASSERTIONS),,-DNDEBUG)
COMPILE = $(CC) $(LANGUAGE) $(WARNINGS) $(CHECKS) -fPIC -fvisibility=hidden $(CPPFLAGS) $(CFLAGS)
LINK = $(CC) -pthread $(CFLAGS) $(LDFLAGS)
LIBRARY_LIBS := -ljansson -lgmp -lm
PROGRAM_LIBS := -lyaml $(LIBRARY_LIBS)

sources_in = $(sort $(shell find $(1) -name '*.c'))
objects_of = $(patsubst %.c,$(BUILD)/%.o,$(1))

# Vector files are compiled on x86-64 only, and chosen at run time; see core/cpu.h.
AVX2_FLAGS := -mavx2 -mbmi -mbmi2 -mpopcnt
vector_flags = $(if $(filter %_avx2.c,$(1)),$(AVX2_FLAGS))
LEFT_OUT := $(if $(call target_defines,HAVE_X86_VECTORS),,%_avx2.c)

LIBRARY_FOLDERS := core problems dfs dlx reductions catalog solve
CODE_FOLDERS := $(LIBRARY_FOLDERS) runner tests docs
LIBRARY_SOURCES := $(filter-out $(LEFT_OUT),$(call sources_in,$(LIBRARY_FOLDERS)))
RUNNER_SOURCES := $(filter-out runner/main.c,$(call sources_in,runner))
SUPPORT_SOURCES := $(call sources_in,tests/support)
TEST_SOURCES := $(sort $(wildcard tests/test_*.c))
TESTS := $(TEST_SOURCES:%.c=$(BUILD)/%)

.PHONY: all run test check run-tests test-keys test-system bench lint format clean
.SECONDARY:
.DELETE_ON_ERROR:

all: $(BUILD)/crosscover

$(BUILD)/crosscover: $(BUILD)/runner/main.o $(BUILD)/internal.a
	@echo "  LD $@"
	@$(LINK) $^ $(PROGRAM_LIBS) -o $@

$(BUILD)/%.o: %.c
	@mkdir -p $(@D)
	@echo "  CC $<"
	@$(COMPILE) $(call vector_flags,$<) -MMD -MP -c $< -o $@

$(BUILD)/internal.a: $(call objects_of,$(LIBRARY_SOURCES) $(RUNNER_SOURCES))
$(BUILD)/support.a: $(call objects_of,$(SUPPORT_SOURCES))
$(BUILD)/internal.a $(BUILD)/support.a:
	@rm -f $@
	@$(AR) qcs $@ $^

$(BUILD)/tests/test_%: $(BUILD)/tests/test_%.o $(BUILD)/support.a $(BUILD)/internal.a
	@$(LINK) $^ -lcmocka $(PROGRAM_LIBS) -o $@

# These two install packages, and then start afresh, since the compiler may be one of them. They
# build on every core unless make was told otherwise.
install_packages = CC='$(CC)' CPPFLAGS='$(CPPFLAGS)' CFLAGS='$(CFLAGS)' scripts/install-packages
ALL_CORES = --no-print-directory $(if $(filter -j%,$(MAKEFLAGS)),,-j$(shell getconf _NPROCESSORS_ONLN))

run:
	@$(install_packages) build
	@$(MAKE) $(ALL_CORES) all
	$(BUILD)/crosscover run cases

test:
	@$(install_packages) build test
	@$(MAKE) $(ALL_CORES) run-tests
	@$(MAKE) $(ALL_CORES) test-keys

# The name that packagers expect. Unlike `make test`, it installs nothing.
check: run-tests
	@$(MAKE) --no-print-directory test-keys

# EMULATOR runs the programs of a cross build, as qemu-aarch64 does.
run-tests: all $(TESTS)
	@failed=; for test in $(TESTS); do $(EMULATOR) $$test || failed="$$failed $${test##*/}"; done; \
	    echo "$(words $(TESTS)) test programs; failed:$${failed:- none}"; [ -z "$$failed" ]

# Debian's packages of Python modules serve the system's own Python.
PYTHON ?= $(firstword $(wildcard /usr/bin/python3) python3)

UNITTEST = cd tests/system && CROSSCOVER=$(abspath $(BUILD)/crosscover) $(PYTHON) -B -m unittest

test-keys: all
	@$(UNITTEST) -v test_keys.Sample

test-system: all library
	$(UNITTEST) discover -v

bench: all
	@$(PYTHON) -B tests/bench/bench.py --program $(BUILD)/crosscover \
	    $(if $(PEERS),--peers $(PEERS)) $(SECTIONS)

# `make lint FILES="a.c b.h"` looks at just those.
FILES ?= $(filter-out tests/failing/%,$(shell find $(CODE_FOLDERS) -name '*.[ch]'))
TIDIED = $(addprefix tidy/,$(filter-out $(LEFT_OUT),$(filter %.c,$(FILES))))

format:
	@clang-format -i $(FILES)

lint: $(TIDIED)
	@clang-format --dry-run --Werror $(FILES)
	@scripts/check-includes
	@$(PYTHON) -m flake8 tests docs

$(TIDIED): tidy/%:
	@$(CC) $(LANGUAGE) -idirafter core $(WARNINGS) -Werror $(call vector_flags,$*) -fsyntax-only $*
	@clang-tidy --quiet $* -- $(LANGUAGE) -idirafter core $(call vector_flags,$*) 2>/dev/null

clean:
	rm -rf $(BUILD)

# $(call as_c_string,NAME) turns its input into C. As numbers, since C promises only 4095 characters
# in a string literal.
as_c_string = { echo 'const unsigned char $(1)[] = {'; \
    od -A n -v -t u1 | sed 's/[0-9][0-9]*/&,/g'; echo '0};'; }

include runner/report/web/embed.mk runner/rules/embed.mk scripts/install.mk tests/fuzz/fuzz.mk
-include $(shell find $(addprefix $(BUILD)/,$(CODE_FOLDERS)) -name '*.d' 2>/dev/null)
