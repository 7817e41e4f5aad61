# `make python` puts the package in $(BUILD)/python, for PYTHONPATH or for backend.py.

# Debian's packages of Python modules serve the system's own Python.
PYTHON ?= $(firstword $(wildcard /usr/bin/python3) python3)
PYTHON_FLAGS = -isystem "$(shell "$(PYTHON)" -c 'import sysconfig; print(sysconfig.get_path("include"))')"

PACKAGE := $(BUILD)/python/crosscover
PACKAGE_SOURCES := $(notdir $(wildcard $(addprefix bindings/python/crosscover/*.,py pyi typed)))

.PHONY: python

python: $(addprefix $(PACKAGE)/,$(PACKAGE_SOURCES) _native.abi3.so crosscover)

$(BUILD)/bindings/python/native.o: override CPPFLAGS += $(PYTHON_FLAGS)

$(PACKAGE)/_native.abi3.so: $(BUILD)/bindings/python/native.o $(BUILD)/libcrosscover.a
	@mkdir -p $(@D)
	@echo "  LD $@"
	@$(LINK) -shared $(if $(call target_defines,__APPLE__),-undefined dynamic_lookup) $^ \
	    $(LIBRARY_LIBS) -o $@

$(PACKAGE)/crosscover: $(BUILD)/crosscover
	@mkdir -p $(@D) && cp $< $@

$(PACKAGE)/%: bindings/python/crosscover/%
	@mkdir -p $(@D) && cp $< $@
