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
LANGUAGE := -std=c11 -D_DEFAULT_SOURCE -D_FILE_OFFSET_BITS=64 -I. $(ROUNDING) -pthread
# Some assertions walk a whole structure at every node, so only `make ASSERTIONS=1` checks them.
CHECKS := $(if $(ASSERTIONS),,-DNDEBUG)
COMPILE = $(CC) $(LANGUAGE) $(WARNINGS) $(CHECKS) -fPIC -fvisibility=hidden $(CPPFLAGS) $(CFLAGS)
LINK = $(CC) -pthread $(CFLAGS) $(LDFLAGS)
LIBRARY_LIBS := -lgmp -lm
PROGRAM_LIBS := -lyaml -ljansson $(LIBRARY_LIBS)

sources_in = $(sort $(shell find $(1) -name '*.c'))
objects_of = $(patsubst %.c,$(BUILD)/%.o,$(1))

# Vector files are compiled on x86-64 only, and chosen at run time; see core/cpu.h.
AVX2_FLAGS := -mavx2 -mbmi -mbmi2 -mpopcnt
# Only the files for Linux see more of the C library than macOS and the BSDs have too.
file_flags = $(if $(filter %_avx2.c,$(1)),$(AVX2_FLAGS)) $(if $(filter %_linux.c,$(1)),-D_GNU_SOURCE)
LEFT_OUT := $(if $(call target_defines,HAVE_X86_VECTORS),,%_avx2.c)

LIBRARY_FOLDERS := core problems dfs dlx reductions catalog answers solve api
CODE_FOLDERS := $(LIBRARY_FOLDERS) runner bindings playground tests docs
LIBRARY_SOURCES := $(filter-out $(LEFT_OUT),$(call sources_in,$(LIBRARY_FOLDERS)))
RUNNER_SOURCES := $(filter-out runner/main.c,$(call sources_in,runner))

.PHONY: all run clean
.SECONDARY:
.DELETE_ON_ERROR:

all: $(BUILD)/crosscover

$(BUILD)/crosscover: $(BUILD)/runner/main.o $(BUILD)/internal.a
	@echo "  LD $@"
	@$(LINK) $^ $(PROGRAM_LIBS) -o $@

$(BUILD)/%.o: %.c
	@mkdir -p $(@D)
	@echo "  CC $<"
	@$(COMPILE) $(call file_flags,$<) -MMD -MP -c $< -o $@

$(BUILD)/internal.a: $(call objects_of,$(LIBRARY_SOURCES) $(RUNNER_SOURCES))
$(BUILD)/internal.a $(BUILD)/support.a:
	@rm -f $@
	@$(AR) qcs $@ $^

# `run` and `test` install packages, and then start afresh, since the compiler may be one of them. They
# build on every core unless make was told otherwise.
install_packages = CC='$(CC)' CPPFLAGS='$(CPPFLAGS)' CFLAGS='$(CFLAGS)' scripts/install-packages
ALL_CORES = --no-print-directory $(if $(filter -j%,$(MAKEFLAGS)),,-j$(shell getconf _NPROCESSORS_ONLN))

run:
	@$(install_packages) build
	@$(MAKE) $(ALL_CORES) all
	$(BUILD)/crosscover run cases

clean:
	rm -rf $(BUILD)

# $(call as_c_string,NAME) turns its input into C. As numbers, since C promises only 4095 characters
# in a string literal.
as_c_string = { echo 'const unsigned char $(1)[] = {'; \
    od -A n -v -t u1 | sed 's/[0-9][0-9]*/&,/g'; echo '0};'; }

include runner/report/web/embed.mk catalog/embed.mk scripts/install.mk \
    bindings/python/python.mk playground/playground.mk tests/checks.mk tests/fuzz/fuzz.mk
-include $(shell find $(addprefix $(BUILD)/,$(CODE_FOLDERS)) -name '*.d' 2>/dev/null)
