/* Help, written from the tables of commands, flags, rules and families. */
#include "runner/cli/commands.h"

#include "catalog/explanations.h"
#include "core/choices.h"
#include "core/version.h"
#include "runner/base/console.h"
#include "runner/base/escape.h"

static const char exit_statuses[] =
    "\nExit status: 0 all passed or decided, 1 a case failed, 2 bad usage, input or output,\n"
    "3 nothing failed but something is undecided.\n";

void write_judges(const ProblemEntry *entry, Buffer *out)
{
    const Judge *const judges = entry->judges->list;
    for (size_t i = 0; i < entry->judges->count; i++) {
        const Dialect *const dialect = judges[i].dialect;
        const bool is_first = i == 0 || judges[i - 1].dialect != dialect;
        const bool is_last = i + 1 == entry->judges->count || judges[i + 1].dialect != dialect;
        buffer_printf(out, "%s%s", is_first ? "  " : ", ", judges[i].name);
        if (is_last)
            buffer_printf(out, "\n      %s: %s\n", dialect->problem->name, dialect->summary);
    }
}

void write_overview(Buffer *out)
{
    buffer_add_text(out,
                    "crosscover solves each problem twice, by a pruning depth-first search and "
                    "by\nDancing Links, and checks that the two agree.\n\n"
                    "Usage: crosscover COMMAND ...\n\nCommands:\n");
    for (CommandId id = 0; id < COMMAND_COUNT; id++)
        buffer_printf(out, "  %-12s %s\n", commands[id].name, commands[id].summary);
    buffer_add_text(out, "\nProblems, and their input:\n");
    for (size_t i = 0; i < problem_count; i++)
        buffer_printf(out, "  %-12s %s\n", catalog[i].problem->name,
                      catalog[i].problem->input.summary);
    buffer_printf(out, "  %-12s %s\n", custom_entry.problem->name,
                  custom_entry.problem->input.summary);
    buffer_add_text(out, "\nJudges (--judge, which implies the problem):\n");
    for (size_t i = 0; i < problem_count; i++)
        write_judges(&catalog[i], out);
    buffer_add_text(
        out, "\nExample:\n  echo 100 2 | crosscover solve cake\n\n"
             "`crosscover COMMAND --help` lists a command's flags, `crosscover help "
             "PROBLEM` a\nproblem's forms, rules and families, `crosscover help PROBLEM RULE` why "
             "a rule is\nsound, `crosscover help man` the man page, and `crosscover --version` the "
             "version.\n");
}

/* Where no problem is named, a flag says which it is for. A problem's own says so itself. */
static void write_flag_meaning(const Flag *flag, const ProblemEntry *entry, Buffer *out)
{
    buffer_add_text(out, flag->help);
    if (entry || (flag->setting.scope != FOR_COUNTABLE && flag->setting.scope != FOR_MATRIX))
        return;
    buffer_add_text(out, " (");
    write_problems_for(flag->setting, out);
    buffer_add_char(out, ')');
}

void write_command_help(CommandId id, const ProblemEntry *entry, Buffer *out)
{
    const Command *const command = &commands[id];
    buffer_printf(out, "Usage: crosscover %s %s\n\n%c%s.\n\n%s", command->name, command->operands,
                  to_upper(command->summary[0]), command->summary + 1, command->description);
    if (!entry && id != COMMAND_REPORT) {
        buffer_add_text(out, "\nPROBLEM is one of ");
        write_problems_for((Setting){.scope = FOR_ANY}, out);
        buffer_add_text(out,
                        command->takes_program || id == COMMAND_CHECK ? "; or custom.\n" : ".\n");
    }
    buffer_printf(out, "\nFlags%s%s (defaults in brackets):\n", entry ? " for " : "",
                  entry ? entry->problem->name : "");
    Memory memory = {0};
    for (const Flag *flag = command_flags(id, &memory); flag->name; flag++) {
        if (entry && !(flag_suits(flag, entry) && setting_applies(flag->setting, entry) &&
                       setting_applies((Setting){.scope = flag->shown}, entry)))
            continue;
        buffer_printf(out, "  %-21s ",
                      copy_printf(&memory, "--%s %s", flag->name, flag->value ? flag->value : ""));
        write_flag_meaning(flag, entry, out);
        buffer_add_char(out, '\n');
    }
    memory_release(&memory);
    buffer_printf(out, "\nExample:\n%s%s", command->examples, exit_statuses);
}

/* ---- The man page: the same help, in sections ---- */

static const char *replace_in_roff(char character)
{
    return character == '\\'   ? "\\e"
           : character == '-'  ? "\\-"
           : character == '`'  ? "\\(ga"
           : character == '\n' ? "\n\\&"
                               : NULL;
}

static void write_man_section(const char *title, Buffer *text, Buffer *out)
{
    buffer_printf(out, ".SH %s\n.nf\n\\&", title);
    escape_with(out, span_trim(buffer_span(text)), replace_in_roff);
    buffer_add_text(out, "\n.fi\n");
    buffer_free(text);
}

static void write_man_command(CommandId id, Buffer *out)
{
    const Command *const command = &commands[id];
    Memory memory = {0};
    Buffer text = {0};
    buffer_printf(&text, "crosscover %s %s\n\n%s\n%s", command->name, command->operands,
                  command->description, command->examples);
    write_man_section(copy_printf(&memory, "\"THE COMMAND %s\"", command->name), &text, out);
    for (const Flag *flag = command_flags(id, &memory); flag->name; flag++) {
        buffer_add_text(out, ".TP\n.B ");
        escape_with(
            out,
            span_of(copy_printf(&memory, "--%s %s", flag->name, flag->value ? flag->value : "")),
            replace_in_roff);
        buffer_add_text(out, "\n\\&");
        write_flag_meaning(flag, NULL, &text);
        escape_with(out, buffer_span(&text), replace_in_roff);
        buffer_add_char(out, '\n');
        buffer_free(&text);
    }
    memory_release(&memory);
}

void write_man_page(Buffer *out)
{
    Buffer text = {0};
    buffer_add_text(
        out, ".TH CROSSCOVER 1 \"\" \"crosscover " VERSION "\" \"User Commands\"\n.SH NAME\n"
             "crosscover \\- cross-check pruning depth-first search against Dancing Links\n");
    write_overview(&text);
    write_man_section("DESCRIPTION", &text, out);
    for (CommandId id = 0; id < COMMAND_COUNT; id++)
        write_man_command(id, out);
    buffer_add_text(&text, exit_statuses);
    write_man_section("\"EXIT STATUS\"", &text, out);
    buffer_add_text(out, ".SH ENVIRONMENT\n.TP\n.B NO_COLOR\nTurns colour off.\n"
                         ".TP\n.B TMPDIR\nWhere programs under test are compiled and run.\n"
                         ".TP\n.B CC, CXX, PYTHON, JAVAC\nThe compilers of their sources.\n"
                         ".SH FILES\nThe example suites and the manual are in\n"
                         ".IR share/crosscover ,\nunder the installation's prefix.\n");
}

void write_problem_help(const ProblemEntry *entry, Buffer *out)
{
    buffer_printf(out, "%s reads %s.\n", entry->problem->name, entry->problem->input.summary);
    buffer_add_text(out, "\nForms (--form; without it, the one that fits):\n");
    for (size_t i = 0; i < entry->problem->input.form_count; i++)
        buffer_printf(out, "  %-20s %s\n", entry->problem->input.forms[i].name,
                      entry->problem->input.forms[i].summary);
    if (entry->judges->count > 0)
        buffer_add_text(out, "\nJudges (--judge):\n");
    write_judges(entry, out);
    for (SolverKind kind = 0; kind < SOLVER_KINDS; kind++) {
        const Solver *const solver = entry->solvers[kind];
        if (solver)
            buffer_printf(out, "\nRules of %s (--without RULE, or %s:no-RULE):\n",
                          solver_name(kind), solver_name(kind));
        for (uint32_t i = 0; solver && i < solver->rule_count; i++)
            buffer_printf(out, "  %-20s %s\n", solver->rules[i].name, solver->rules[i].summary);
    }
    buffer_printf(out, "\n`crosscover help %s RULE` says why a rule is sound.\n",
                  entry->problem->name);
    const Families *const families = entry->families;
    buffer_printf(out, "\nFamilies (--family; the first is the default; --size is %s):\n",
                  families->size_means);
    for (size_t i = 0; i < families->count; i++)
        buffer_printf(out, "  %-20s %s\n", families->list[i].name, families->list[i].summary);
}

static void write_explanation(const ProblemEntry *entry, SolverKind kind, const Rule *rule,
                              Buffer *out)
{
    buffer_printf(out, "%s, a rule of %s for %s (%s):\n%s.\n\n", rule->name, solver_name(kind),
                  entry->problem->name, rule_kind_names[rule->kind], rule->summary);
    Span rest = explain_rule(entry->problem, kind, rule);
    for (Span line; span_cut(&rest, '\n', &line);)
        buffer_printf(out, "%s%.*s\n", line.length > 0 ? "  " : "", (int)line.length, line.start);
    buffer_printf(out, "  %.*s\n", (int)rest.length, rest.start);
}

void write_rule_help(const ProblemEntry *entry, const char *name, Buffer *out)
{
    const size_t start = out->length;
    Choices choices = {0};
    Error error;
    for (SolverKind kind = 0; kind < SOLVER_KINDS; kind++) {
        const Solver *const solver = entry->solvers[kind];
        for (uint32_t i = 0; solver && i < solver->rule_count; i++) {
            const Rule *const rule = &solver->rules[i];
            if (choose(&choices, "rule", rule->name, strlen(rule->name), &error) < 0)
                choices_add(&choices, rule->name);
            if (strcmp(rule->name, name) != 0)
                continue;
            buffer_add_text(out, out->length > start ? "\n" : "");
            write_explanation(entry, kind, rule, out);
        }
    }
    if (out->length == start && choose(&choices, "rule", name, strlen(name), &error) < 0)
        exit_with_error(NULL, &error);
}
