# Builds the pages into the program: NAME.html, with the styles and scripts that it links to in
# place, becomes the C string web_NAME_page.

WEB := runner/report/web

$(BUILD)/web/%.html: $(WEB)/%.html $(WEB)/inline.awk $(wildcard $(WEB)/*.css $(WEB)/*.js)
	@mkdir -p $(@D)
	@awk -v folders=$(WEB) -f $(WEB)/inline.awk $< >$@

$(BUILD)/web/%.c: $(BUILD)/web/%.html
	@$(call as_c_string,web_$*_page) <$< >$@

$(BUILD)/web/%.o: $(BUILD)/web/%.c
	@echo "  CC $(WEB)/$*.html"
	@$(COMPILE) -c $< -o $@

$(BUILD)/internal.a: $(patsubst $(WEB)/%.html,$(BUILD)/web/%.o,$(wildcard $(WEB)/*.html))
