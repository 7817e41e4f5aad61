# The libraries, `make install`, `make uninstall` and `make dist`.

# Some shells leave the ~ of PREFIX=~/.local as it is. $(wildcard) knows ~ and ~USER.
tilde_of = $(filter ~%,$(firstword $(subst /,/ ,$(1))))
home_of = $(patsubst %/,%,$(or $(wildcard $(1)),$(error there is no home folder $(1))))
with_home = $(if $(call tilde_of,$(1)),$(call home_of,$(call tilde_of,$(1)))$(shell \
    printf '%s' '$(1)' | sed 's,^[^/]*,,'),$(1))

# $(call place,NAME,GNU'S NAME FOR IT,DEFAULT)
place = $(call with_home,$(if $(filter command,$(origin $(2))),$($(2)),$(if \
    $(filter undefined,$(origin $(1))),$(3),$($(1)))))

override DESTDIR := $(call with_home,$(DESTDIR))
override PREFIX := $(call place,PREFIX,prefix,/usr/local)
override BINDIR := $(call place,BINDIR,bindir,$(PREFIX)/bin)
override LIBDIR := $(call place,LIBDIR,libdir,$(PREFIX)/lib)
override INCLUDEDIR := $(call place,INCLUDEDIR,includedir,$(PREFIX)/include)
override DATADIR := $(call place,DATADIR,datadir,$(PREFIX)/share)
OBJCOPY ?= objcopy

VERSION := $(shell sed -n 's/.*define VERSION "\(.*\)"/\1/p' core/version.h)
MAJOR := $(firstword $(subst ., ,$(VERSION)))
LIBRARY_OBJECTS := $(call objects_of,$(LIBRARY_SOURCES)) $(BUILD)/rule_explanations.o

ifeq ($(call target_defines,__APPLE__),)
LINK_NAME := libcrosscover.so
SONAME := $(LINK_NAME).$(MAJOR)
SHARED := $(LINK_NAME).$(VERSION)
SHARED_FLAGS := -shared -Wl,-soname,$(SONAME)
LOCALIZE_HIDDEN := $(OBJCOPY) --localize-hidden
else
LINK_NAME := libcrosscover.dylib
SONAME := libcrosscover.$(MAJOR).dylib
SHARED := libcrosscover.$(VERSION).dylib
SHARED_FLAGS := -dynamiclib -install_name "$(LIBDIR)/$(SONAME)"
# Apple's linker does this itself, under -r.
LOCALIZE_HIDDEN := true
endif

.PHONY: library install uninstall dist

library: $(BUILD)/libcrosscover.a $(BUILD)/$(SHARED)

# One object whose internal names are local, so that none can clash with a user's.
$(BUILD)/libcrosscover.a: $(LIBRARY_OBJECTS)
	@echo "  AR $@"
	@$(CC) -r -nostdlib $^ -o $(BUILD)/crosscover.o
	@$(LOCALIZE_HIDDEN) $(BUILD)/crosscover.o
	@rm -f $@
	@$(AR) qcs $@ $(BUILD)/crosscover.o

$(BUILD)/$(SHARED): $(LIBRARY_OBJECTS)
	@echo "  LD $@"
	@$(LINK) $(SHARED_FLAGS) $^ $(LIBRARY_LIBS) -o $@

# $(call each_file,ACTION) calls ACTION with the mode, source and place of every installed file.
define each_file
	$(call $(1),755,$(BUILD)/crosscover,$(BINDIR)/crosscover)
	$(call $(1),644,$(BUILD)/libcrosscover.a,$(LIBDIR)/libcrosscover.a)
	$(call $(1),755,$(BUILD)/$(SHARED),$(LIBDIR)/$(SHARED))
	$(call $(1),644,$(BUILD)/crosscover.pc,$(LIBDIR)/pkgconfig/crosscover.pc)
	$(call $(1),644,api/crosscover.h,$(INCLUDEDIR)/crosscover.h)
	$(call $(1),644,$(BUILD)/crosscover.1,$(DATADIR)/man/man1/crosscover.1)
	$(call $(1),644,scripts/crosscover.bash,$(DATADIR)/bash-completion/completions/crosscover)
	$(foreach file,$(shell find cases docs -type f),$(call $(1),$(if \
	    $(filter %.sh %.sbatch,$(file)),755,644),$(file),$(DATADIR)/crosscover/$(file)))
endef

define put
	@mkdir -p "$$(dirname "$(DESTDIR)$(3)")"
	@install -m $(1) $(2) "$(DESTDIR)$(3)"

endef

define remove
	@rm -f "$(DESTDIR)$(3)"

endef

$(BUILD)/crosscover.1: $(BUILD)/crosscover
	@$(EMULATOR) $< help man >$@

install: all library $(BUILD)/crosscover.1
	@printf '%s\n' 'libdir=$(LIBDIR)' 'includedir=$(INCLUDEDIR)' '' 'Name: crosscover' \
	    'Description: Pruning depth-first search and Dancing Links, cross-checked' \
	    'Version: $(VERSION)' 'Cflags: -I"$${includedir}"' 'Libs: -L"$${libdir}" -lcrosscover' \
	    'Libs.private: $(LIBRARY_LIBS) -pthread' >$(BUILD)/crosscover.pc
	$(call each_file,put)
	@ln -sf $(SHARED) "$(DESTDIR)$(LIBDIR)/$(SONAME)"
	@ln -sf $(SONAME) "$(DESTDIR)$(LIBDIR)/$(LINK_NAME)"
	@rm -f $(BUILD)/crosscover.pc
	@[ -n "$(DESTDIR)" ] || [ "$$(id -u)" != 0 ] || ldconfig 2>/dev/null || true
	@echo "Installed in $(DESTDIR)$(PREFIX)."

# Only what was installed goes: a user's own files beside the examples stay.
uninstall:
	$(call each_file,remove)
	@rm -f "$(DESTDIR)$(LIBDIR)/$(SONAME)" "$(DESTDIR)$(LIBDIR)/$(LINK_NAME)"
	@[ ! -d "$(DESTDIR)$(DATADIR)/crosscover" ] || \
	    find "$(DESTDIR)$(DATADIR)/crosscover" -depth -type d -empty -delete

dist:
	@mkdir -p $(BUILD)
	tar -czf $(BUILD)/crosscover-$(VERSION).tar.gz --exclude=__pycache__ --sort=name \
	    --owner=0 --group=0 --transform 's,^,crosscover-$(VERSION)/,' \
	    Makefile README.md CHANGELOG.md .ci .clang-format .clang-tidy .flake8 pyproject.toml \
	    cases scripts $(CODE_FOLDERS)
