# Builds the explanations into the library, as the one C string rule_explanations.

$(BUILD)/rule_explanations.c: $(sort $(shell find dfs dlx -name rules.txt))
	@mkdir -p $(@D)
	@cat $^ | $(call as_c_string,rule_explanations) >$@

$(BUILD)/rule_explanations.o: $(BUILD)/rule_explanations.c
	@$(COMPILE) -c $< -o $@

$(BUILD)/internal.a: $(BUILD)/rule_explanations.o
