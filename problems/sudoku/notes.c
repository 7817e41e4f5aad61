/* The words around a grid: titles, comments, and the keys of lines and objects. They are decoration
 * unless they name a rule, and a rule is either applied or refused. */
#include "problems/sudoku/parser.h"

#include <string.h>

#include "problems/sudoku/houses.h"

/* The words of each topic. One that ends in * may go on in any way. In a note only those up to
 * TOPIC_REGIONS count, and not the solution's. */
static const char *const vocabulary[TOPIC_UNKNOWN] = {
    [TOPIC_UNSUPPORTED] =
        "adjacent anti antidiag* antiqueen* arrow* calcudoku clone* consecutive evenodd futoshiki "
        "greater inequalit* kakuro kenken knightmare kropki* littlekiller* miracle nonconsec* "
        "oddeven overlap* palindrom* parity quadruple* renban* samurai sandwich* shaded "
        "skyscraper* sums thermo* toroid* whisper* xv 温度计* 连续* 奇偶* 箭头*",
    [TOPIC_SOLUTION] = "answer answers solution solutions solved",
    [TOPIC_BOX] = "box boxes block blocks subgrid*",
    [TOPIC_DIAGONALS] = "diag diagonal* sudokux xsudoku 对角*",
    [TOPIC_WINDOKU] = "hyper hypersudoku nrc windoku 窗口*",
    [TOPIC_GROUPS] = "disjoint*",
    [TOPIC_KNIGHTS] = "antiknight* knight* 无马*",
    [TOPIC_KINGS] = "antiking* kings notouch touchless 无缘*",
    [TOPIC_HOUSES] = "argyle asterisk centerdot centredot extraregion* girandola",
    [TOPIC_CAGES] = "cage* killer* sumdoku 杀手*",
    [TOPIC_REGIONS] = "irregular jigsaw* nonomino* regions squiggl* 锯齿* 不规则*",
    [TOPIC_RULES] = "constraint* kind rule* type variant* variation*",
    [TOPIC_CREDIT] = "author* by copyright created date hash id licence license link publisher "
                     "seed setter symmetry updated url uuid",
    [TOPIC_REMARK] = "comment* description difficulty info level meta* name note* ok rating score "
                     "source stats success tags techniques title unique valid",
    [TOPIC_PUZZLE] =
        "board cells clues givens grid* initial mission problem puzzle* question quiz* "
        "start sudoku* unsolved value*",
};

/* In a key each of these names a rule; in a note, only before such words as sudoku. */
#define EVERYDAY_WORDS "king latin magic odd offset queen sum window"

/* Words that name a rule only together, or that together name none. */
static const struct {
    const char *first, *second;
    Topic topic;
} phrases[] = {
    {"x", "sudoku*", TOPIC_DIAGONALS},
    {"sudoku", "x", TOPIC_DIAGONALS},
    {"anti", "knight knights", TOPIC_KNIGHTS},
    {"anti", "king kings", TOPIC_KINGS},
    {"king", "s constraint* move* rule* sudoku*", TOPIC_KINGS},
    {"no", "touch", TOPIC_KINGS},
    {"chess color colour", "sudoku*", TOPIC_UNSUPPORTED},
    {"disjoint", "group* set*", TOPIC_GROUPS},
    {"extra", "house* region* windows", TOPIC_HOUSES},
    {"little", "killer*", TOPIC_UNSUPPORTED},
    {EVERYDAY_WORDS, "s cell* constraint* even move* rule* square* sudoku*", TOPIC_UNSUPPORTED},
    {"even sudoku", EVERYDAY_WORDS, TOPIC_UNSUPPORTED},
    {"four with", "windows", TOPIC_HOUSES},
    {"no without", "block blocks box boxes", TOPIC_REGIONS},
    {"center centre", "dot*", TOPIC_HOUSES},
    {"diagonal* antidiag*", "symmetr*", TOPIC_REMARK},
    {"anti", "backtrack* brute* dfs greedy", TOPIC_REMARK},
    {"content data file", "type", TOPIC_REMARK},
    {"x", "chain* cycle* wing*", TOPIC_REMARK}, /* ways to solve a plain sudoku */
};

/* These say that a sudoku is no variant. The second ones may also be its difficulty. */
#define CLASSIC_WORDS "classic vanilla"
#define USUAL_WORDS "normal plain regular standard"

/* These add nothing to a key, or to the name of a variant. An x is looked for apart. */
static const char plain_words[] = CLASSIC_WORDS
    " " USUAL_WORDS
    " and apply at basic constraint daily data default easy evil expert extreme grid hard has"
    " invalid is medium move multiple puzzle rules s simple sudoku unique use valid x";

static bool follows_number(const char *from, Span name)
{
    const Span gap = span_trim(span_between(from, name.start));
    return gap.length > 0 && is_digit(span_end(gap)[-1]);
}

/* The next run of letters. A capital starts a new one, as in antiKnight. An x between two numbers
 * makes a size, and is none. */
static Span next_name(Span *rest)
{
    for (const char *const from = rest->start; rest->length > 0; *rest = span_after(*rest, 1)) {
        const bool is_x = to_lower(rest->start[0]) == 'x' && follows_number(from, *rest);
        const Span after = is_x ? span_trim(span_after(*rest, 1)) : span_of("");
        if (is_letter(rest->start[0]) && !(after.length > 0 && is_digit(after.start[0])))
            break;
    }
    Span name = {rest->start, rest->length > 0};
    while (name.length < rest->length && is_letter(name.start[name.length]) &&
           !(is_upper(name.start[name.length]) && is_lower(name.start[name.length - 1])))
        name.length++;
    *rest = span_after(*rest, name.length);
    return name;
}

static bool has_name(Span text, const char *names)
{
    while (text.length > 0)
        if (span_is_one_of(next_name(&text), names))
            return true;
    return false;
}

static Topic topic_of_word(Span word, Topic last)
{
    for (Topic topic = 0; word.length > 1 && topic <= last && topic < TOPIC_UNKNOWN; topic++)
        if (span_is_one_of(word, vocabulary[topic]))
            return topic;
    return TOPIC_UNKNOWN;
}

/* Takes the next name, and says what it is about, as far as `last`. */
static Topic next_topic(Span *rest, Span *name, Topic last)
{
    const char *const from = rest->start;
    *name = next_name(rest);
    if (span_is_one_of(*name, "windows") && follows_number(from, *name))
        return TOPIC_HOUSES;
    for (size_t i = 0; i < COUNT_OF(phrases); i++) {
        if (!span_is_one_of(*name, phrases[i].first))
            continue;
        Span after = *rest;
        const Span second = next_name(&after);
        /* To name no rule, the words must be one term: "diagonal, symmetric" says two things. */
        const Span gap = span_between(rest->start, second.start);
        const bool ends_title =
            span_has(gap, 'x') && span_trim(after).length == 0; /* sudoku_9x9_x */
        const bool are_joined = phrases[i].topic == TOPIC_REMARK
                                    ? gap.length <= 1 && span_is_made_of(gap, " -_")
                                    : gap.length <= 3 || ends_title;
        if (!are_joined || !span_is_one_of(second, phrases[i].second))
            continue;
        /* Unless its second word says something of its own, a phrase is one name. */
        if (phrases[i].topic > TOPIC_DIAGONALS && phrases[i].topic != TOPIC_REGIONS) {
            *name = span_between(name->start, span_end(second));
            *rest = after;
        }
        return phrases[i].topic;
    }
    Topic topic = topic_of_word(*name, last);
    /* Chinese has no spaces, so a word may start at any of its characters. */
    for (size_t i = 1; topic == TOPIC_UNKNOWN && i < name->length; i++)
        if ((uint8_t)name->start[i] >= 0xe0)
            topic = topic_of_word(span_after(*name, i), last);
    return topic;
}

/* A key such as brokenDiagonals or "diagonal+" says more than its topic, and so is some other rule.
 */
Topic topic_of_key(Span key)
{
    Topic topic = TOPIC_UNKNOWN;
    bool says_more = key.length > 0 && !is_letter(span_end(key)[-1]);
    for (Span rest = key, name; rest.length > 0;) {
        Topic own = next_topic(&rest, &name, TOPIC_PUZZLE);
        own = span_is_one_of(name, "areas layout map region shape") ? TOPIC_REGIONS : own;
        own = span_is_one_of(name, "houses windows") ? TOPIC_HOUSES : own;
        own = span_is_one_of(name, EVERYDAY_WORDS) ? TOPIC_UNSUPPORTED : own;
        says_more |= own > TOPIC_REGIONS && !span_is_one_of(name, plain_words);
        says_more |= own != topic && own <= TOPIC_REGIONS && topic <= TOPIC_REGIONS;
        topic = own < topic ? own : topic;
    }
    says_more |= topic != TOPIC_DIAGONALS && has_name(key, "x"); /* as in killerX */
    const bool is_shape = topic >= TOPIC_DIAGONALS && topic <= TOPIC_REGIONS;
    return says_more && is_shape ? TOPIC_UNSUPPORTED : topic;
}

/* ---- Notes ---- */

enum { LONGEST_TITLE = 60 };

static bool refuse(Parser *parser, Position at, Span name, const char *what)
{
    error_set(&parser->error, at,
              "'%.*s' %s; to solve the grid without it, take it out (there are ", SHOWN(name),
              what ? what : "names a rule that is not supported");
    for (int kind = FIRST_NAMED_RULE; kind <= LAST_NAMED_RULE; kind++)
        error_add(&parser->error, "%s, ", house_kinds[kind].rule);
    error_add(&parser->error, "cages and houses)");
    return false;
}

/* A windoku's windows are extra regions too, but they are no asterisk. */
static void name_kind(Parser *parser, Topic topic, Span name, Position at)
{
    shape_name(&parser->next, kind_of_topic(topic), at);
    parser->next.names_no_window |=
        topic == TOPIC_HOUSES && !has_name(name, "extra* houses windows");
}

/* X also stands for "by" and for a blank. So it names the diagonals only where no number is joined
 * to it, and the note is not about blanks; and in lower case only where it is the note's one word.
 */
static bool is_bare_x(Span note, Span name)
{
    const Span after = span_between(span_end(name), span_end(note));
    if (!span_is_one_of(name, "x") || (after.length > 0 && is_digit(after.start[0])))
        return false;
    for (Span word; (word = next_name(&note)).length > 0;)
        if (word.start != name.start &&
            (name.start[0] == 'x' || span_is_one_of(word, "blank* empty unknown x")))
            return false;
    return true;
}

/* An accent in another encoding hides no rule, but a word of another script may be one. */
static bool is_unreadable(Span name)
{
    enum { TWO_CHINESE_CHARACTERS = 4 };
    size_t foreign = 0;
    for (size_t i = 0; i < name.length; i++)
        foreign += (uint8_t)name.start[i] >= 0x80;
    while (foreign >= TWO_CHINESE_CHARACTERS && name.length > 0)
        if (next_code_point(&name) == NOT_UTF8)
            return true;
    return false;
}

bool notes_take_comment(Parser *parser, Line comment)
{
    const char *variant_end = NULL; /* an x that is joined to it is the diagonals, as in killer-x */
    for (Span rest = comment.text, name; rest.length > 0;) {
        Topic topic = next_topic(&rest, &name, TOPIC_REGIONS);
        if (topic == TOPIC_UNKNOWN && span_is(name, "x") && name.start - 1 == variant_end)
            topic = TOPIC_DIAGONALS;
        variant_end = topic >= TOPIC_WINDOKU && topic <= TOPIC_REGIONS ? span_end(name) : NULL;
        if (is_unreadable(name))
            return FAIL_AT(
                &parser->error, line_position(comment, name.start),
                "these words are not UTF-8, and may name a rule; save the file as UTF-8");
        if (topic == TOPIC_UNKNOWN && comment.text.length <= LONGEST_TITLE &&
            is_bare_x(comment.text, name))
            topic = TOPIC_DIAGONALS;
        /* With `diagonals: false` in its case, a word for the diagonals means something else. */
        if (!topic_is_binding(topic) ||
            (topic == TOPIC_DIAGONALS &&
             argument_for(parser->reader->options.arguments, "diagonals").text &&
             !(parser->given.rules & HOUSE_BIT(HOUSE_DIAGONAL))))
            continue;
        if (span_is_one_of(name, "anti little")) /* only half a name */
            name = span_between(name.start, span_end(next_name(&rest)));
        if (topic == TOPIC_UNSUPPORTED)
            return refuse(parser, line_position(comment, name.start), name, NULL);
        name_kind(parser, topic, name, line_position(comment, name.start));
        parser->expects_cages |= topic == TOPIC_CAGES;
    }
    return true;
}

bool notes_check_listed(Line words, HouseKind kind, Error *error)
{
    for (Span rest = words.text, name; rest.length > 0;) {
        const Topic topic = next_topic(&rest, &name, TOPIC_REGIONS);
        const bool may_be_these = kind == HOUSE_EXTRA && topic < TOPIC_KNIGHTS;
        if (topic == TOPIC_UNSUPPORTED ? !span_is_one_of(name, "shaded sums")
                                       : topic_is_named_rule(topic) && !may_be_these)
            return FAIL_AT(error, line_position(words, name.start),
                           "'%.*s' names a rule, which would not be applied from here; give it "
                           "under 'rules', or take it out",
                           SHOWN(name));
    }
    return true;
}

/* The named rules in a text. `has_others` is set if a word is neither about rules nor plain. */
static uint32_t named_rules_in(Span text, bool *has_others)
{
    uint32_t rules = 0;
    for (Span name; text.length > 0;) {
        const Topic topic = next_topic(&text, &name, TOPIC_REGIONS);
        rules |= topic_is_named_rule(topic) ? HOUSE_BIT(kind_of_topic(topic)) : 0;
        *has_others |= topic > TOPIC_REGIONS && name.length > 0 &&
                       !span_is_one_of(name, plain_words) && !span_is_one_of(name, "rows columns");
    }
    return rules;
}

static bool add_rules(Parser *parser, uint32_t rules)
{
    for (; rules; rules &= rules - 1)
        if (!shape_add_rule(&parser->next, (HouseKind)__builtin_ctz(rules), true, &parser->error))
            return false;
    return true;
}

/* A title gives a rule if it says nothing else, and cannot be the caption of the grid above. The
 * word diagonal alone may be the puzzle's symmetry. */
bool notes_take_title(Parser *parser, Line title)
{
    bool has_others = parser->puzzles > 0 && !parser->title_rules;
    uint32_t rules = named_rules_in(title.text, &has_others) & ~parser->next.denied_rules;
    if (!span_find(title.text, span_of("udoku")) && !span_find(title.text, span_of("UDOKU")))
        rules &= ~HOUSE_BIT(HOUSE_DIAGONAL);
    if (argument_for(parser->reader->options.arguments, "diagonals").text)
        rules &= ~HOUSE_BIT(HOUSE_DIAGONAL);
    if (rules && !has_others) {
        parser->title_rules = rules;
        parser->title_rules_at = title.at;
    }
    parser->says_its_kind |= has_name(title.text, CLASSIC_WORDS) ||
                             (has_name(title.text, USUAL_WORDS) && has_name(title.text, "sudoku") &&
                              !span_has(title.text, '('));
    return notes_take(parser, title, SUDOKU_MIN_SIDE) && (has_others || add_rules(parser, rules));
}

/* As r1c2; a run of blanks; a small grid; or a row of nine, which unlike a date has no digit twice.
 */
static bool holds_cells(Span word)
{
    if (word.length >= 4 && to_upper(word.start[0]) == 'R' && is_digit(word.start[1]))
        return span_has(word, 'c') || span_has(word, 'C');
    if (!span_is_made_of(word, "0123456789._") || span_is(word, "..."))
        return false;
    if ((word.length == 16 || word.length == 25) && span_is_made_of(word, "012345._"))
        return true;
    bool is_row = word.length == 9 && (span_has(word, '0') || span_has(word, '.'));
    for (size_t i = 0; is_row && i < word.length; i++)
        is_row = word.start[i] <= '0' || !span_has(span_after(word, i + 1), word.start[i]);
    return is_row || span_find(word, span_of(".."));
}

/* As grid[i] = 3. */
static bool sets_cell(Span note)
{
    Span target;
    return span_cut(&note, '=', &target) && span_trim(note).length > 0 && span_has(target, '[') &&
           span_trim(target).start[0] != '[' && span_end(span_trim(target))[-1] == ']';
}

bool notes_take(Parser *parser, Line note, uint32_t many_numbers)
{
    enum { CLUE = 3 }; /* a row, a column and a symbol */
    const bool is_code = sets_cell(note.text);
    uint32_t run = 0, small = 0;
    parser->has_note = true;
    parser->follows_map = false;
    if (!notes_take_comment(parser, note))
        return false;
    for (Span word, rest = note.text; (word = span_next_word(&rest, ",;=+<>|[]()\"")).length > 0;) {
        const bool is_box =
            word.length <= 4 && many_numbers == SUDOKU_MIN_SIDE && !span_has(word, '.');
        run = (word.length <= 2 || is_box) && span_is_made_of(word, "0123456789._") ? run + 1 : 0;
        const bool is_small = word.length == 1 || (word.length == 2 && word.start[0] != '0');
        small = is_small && is_box && run > 0 ? small + 1 : 0;
        if (run == many_numbers || small == CLUE || is_code || holds_cells(word))
            return FAIL_AT(
                &parser->error, line_position(note, word.start),
                "these words have cells or clues among them, which would not be used; "
                "a cage is 'cage r1c1 r1c2 = 3'; if this is only a remark, put a # before it");
    }
    return true;
}

/* ---- Members ---- */

/* Here each word counts, so one that is not known is refused. */
static bool take_variant(Parser *parser, const Value *text)
{
    bool has_others = span_is_made_of(text->text, "0123456789");
    const uint32_t rules = named_rules_in(text->text, &has_others) |
                           (has_name(text->text, "x") ? HOUSE_BIT(HOUSE_DIAGONAL) : 0);
    parser->says_its_kind = true;
    if (has_name(text->text, "rows columns"))
        parser->next.houses_at = text->at;
    return notes_take_comment(parser, value_line(text)) &&
           (!has_others ||
            refuse(parser, text->at, text->text, "is no variant that is supported")) &&
           add_rules(parser, rules);
}

/* What a rule's object says in a member that is not its name. A map is a jigsaw's only where the
 * rules list the houses; elsewhere it adds to the boxes. */
static Topic topic_of_detail(const Parser *parser, const Value *rule, Span key)
{
    const Topic named = topic_of_key(rule->first->text);
    if (named == TOPIC_REGIONS && parser->next.houses_at.line && span_is_one_of(key, "data"))
        return named;
    const bool has_both = value_member(rule, "/") && value_member(rule, "\\");
    return named == TOPIC_DIAGONALS && has_both && span_is_one_of(key, "/ \\") ? named
                                                                               : TOPIC_UNSUPPORTED;
}

/* What is inside a remark is one too, unless its own key is about rules. What is inside the rules
 * is one of them. */
static bool take_parts(Parser *parser, Topic topic, Line key, const Value *value)
{
    const Value *const type = listed_is_cage(value) ? value_member(value, "type") : NULL;
    if (topic == TOPIC_RULES && type && topic_of_key(type->text) == TOPIC_CAGES)
        return listed_read(&parser->next.listed, HOUSE_CAGE, (Source){.value = value},
                           &parser->error);
    for (const Value *part = value->first; part; part = part->next) {
        Topic own = part->key ? topic_of_key(part->key->text) : topic;
        key = part->key ? value_line(part->key) : key;
        if (own >= (topic == TOPIC_RULES ? TOPIC_CREDIT : TOPIC_PUZZLE))
            own = topic == TOPIC_RULES && own != TOPIC_REMARK
                      ? topic_of_detail(parser, value, key.text)
                      : topic;
        /* A rule's data is refused by the rule's name. */
        if (own == TOPIC_UNSUPPORTED && span_is_one_of(key.text, "data") &&
            value->first->text.length > 0)
            key = value_line(value->first);
        if (!notes_take_member(parser, own, key, part))
            return false;
    }
    return true;
}

/* Whether a word of the key is of none of the topics from `least` to `most`. */
static bool has_other_word(Span key, Topic least, Topic most)
{
    for (Span name; key.length > 0;) {
        const Topic topic = next_topic(&key, &name, TOPIC_PUZZLE);
        if ((topic < least || topic > most) && name.length > 0 &&
            !span_is_one_of(name, plain_words))
            return true;
    }
    return false;
}

/* One harmless word does not make a key harmless, as unique_groups shows. A solution is known by
 * its size too. */
static Topic topic_of_member(Topic topic, Span key, const Value *value)
{
    uint32_t parts = 0;
    for (const Value *part = value->first; part && parts < SUDOKU_MIN_SIDE; part = part->next)
        parts++;
    const bool is_words = value->kind == VALUE_TEXT && !span_is_one_of(value->text, "true yes");
    if (topic_is_binding(topic) ||
        (topic == TOPIC_SOLUTION && (is_words || parts == SUDOKU_MIN_SIDE)))
        return topic;
    const Topic most = topic == TOPIC_CREDIT ? TOPIC_REMARK : topic; /* as in author_name */
    return has_other_word(key, topic, most) ? TOPIC_UNKNOWN : topic;
}

static bool take_member(Parser *parser, Topic topic, Line key, const Value *value)
{
    Error *const error = &parser->error;
    const bool is_text = value->kind == VALUE_TEXT;
    const bool is_on = span_is_one_of(value->text, "true yes");
    const bool is_off = value_is_empty(value) || span_is_one_of(value->text, "false no none 0");
    if (topic_is_named_rule(topic) && !value_is_null(value))
        return is_on || is_off ? shape_add_rule(&parser->next, kind_of_topic(topic), is_on, error)
                               : FAIL(error, "'%.*s' is true or false", SHOWN(key.text));
    if (span_is_one_of(key.text, "box boxes blocks") &&
        span_is_one_of(value->text, "false no none"))
        shape_name(&parser->next, JIGSAW, key.at);
    if (span_is_one_of(key.text, SIZE_KEYS))
        shape_add_size(&parser->next, value_line(value));
    if (is_off || topic == TOPIC_SOLUTION || (topic == TOPIC_CREDIT && is_text))
        return true;
    if (topic == TOPIC_UNSUPPORTED)
        return refuse(parser, key.at, key.text, NULL);
    if (topic_is_listed(topic) && is_on)
        name_kind(parser, topic, key.text, key.at);
    if (topic_is_listed(topic))
        return is_on || listed_read(&parser->next.listed, kind_of_topic(topic),
                                    (Source){.value = value}, error);
    if (topic == TOPIC_BOX && value->text.length > 1 && !is_on)
        return shape_add_box(&parser->next, value->text, error);
    if (topic == TOPIC_BOX && !is_text && !(value->first->next && value->first->next->next))
        return FAIL(error, "a box is given as a text of rows by columns, such as \"3x2\"");
    if ((topic == TOPIC_REGIONS || topic == TOPIC_BOX) && !is_on &&
        (!is_text || value->text.length >= 16 || span_is_one_of(key.text, "regions")))
        return shape_read_map(&parser->next, (Source){.value = value}, error);
    if (!is_text && topic < TOPIC_PUZZLE)
        return take_parts(parser, topic, key, value);
    if (!is_text || (is_on && topic >= TOPIC_PUZZLE))
        return refuse(parser, key.at, key.text, "is not a key that is known, and may be a rule");
    if (topic == TOPIC_RULES)
        return take_variant(parser, value);
    return notes_take_comment(parser, key) &&
           notes_take(parser, value_line(value), SUDOKU_MIN_SIDE);
}

bool notes_take_member(Parser *parser, Topic topic, Line key, const Value *value)
{
    return take_member(parser, topic_of_member(topic, key.text, value), key, value) ||
           error_place(&parser->error, value->at);
}
