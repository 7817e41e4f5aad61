/* A rule is a named part of a search that can be switched off. That changes the work, never the
 * answer. Each solver has one table of them, which drives flags, help, counters and reports. */
#ifndef CORE_RULE_H
#define CORE_RULE_H

#include <stdint.h>

enum { MAX_RULES = 32 };

/* The text's five kinds of pruning, and one for switches that prune nothing. */
typedef enum RuleKind {
    RULE_ORDER,       /* try the most constrained or most promising first */
    RULE_EQUIVALENCE, /* search only one of several branches that lead to the same */
    RULE_FEASIBILITY, /* turn back when no solution can lie ahead */
    RULE_OPTIMALITY,  /* turn back when no better solution can lie ahead */
    RULE_MEMO,        /* remember states already searched */
    RULE_MACHINERY,   /* a data layout or an instruction set */
} RuleKind;

typedef struct Rule {
    const char *name;
    RuleKind kind;
    const char *summary; /* one line, for help and for `study` */
} Rule;

/* Bit i stands for row i of a solver's table. */
typedef uint32_t RuleSet;

#define RULE_BIT(rule) ((RuleSet)1 << (rule))

#endif
