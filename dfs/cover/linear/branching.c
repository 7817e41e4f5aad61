#include "dfs/cover/linear/branching.h"

#include <math.h>

bool branching_init(Branching *branching, Relaxation *relaxation)
{
    const Matrix *const matrix = relaxation->job->matrix;
    Memory *const memory = relaxation->lp.memory;
    *branching = (Branching){relaxation, .overall = {{1e-6, 1e-6}, {1, 1}}};
    return ALLOCATE(memory, branching->of_item, matrix->item_count) &&
           ALLOCATE(memory, branching->of_option, matrix->option_count) &&
           ALLOCATE(memory, branching->together, matrix->item_count);
}

/* ---- Pseudocosts ---- */

static bool is_open(Question question)
{
    return question.amount > 1e-4 && question.amount < 1 - 1e-4;
}

static double change_of(Question question, bool yes)
{
    return yes ? 1 - question.amount : question.amount;
}

/* A question has two. An option stands for both. */
static Pseudocost *pseudocost_of(const Branching *branching, Question question, bool second)
{
    if (question.other == NO_ITEM)
        return &branching->of_option[question.one];
    return &branching->of_item[second ? question.other : question.one];
}

void record_rise(Branching *branching, Question question, bool yes, double rise)
{
    Pseudocost *const all[] = {&branching->overall, pseudocost_of(branching, question, false),
                               pseudocost_of(branching, question, true)};
    for (size_t i = 0; is_open(question) && rise > 0 && i < 3; i++) {
        all[i]->sum[yes] += rise / change_of(question, yes);
        all[i]->count[yes]++;
    }
}

/* The mean of all questions counts as one more of its own, so that a new one has an estimate. */
static double expected_rise(const Branching *branching, Question question, bool yes)
{
    const Pseudocost *const one = pseudocost_of(branching, question, false);
    const Pseudocost *const other = pseudocost_of(branching, question, true);
    const double mean = branching->overall.sum[yes] / branching->overall.count[yes];
    return change_of(question, yes) * (mean + one->sum[yes] + other->sum[yes]) /
           (1 + one->count[yes] + other->count[yes]);
}

/* ---- Questions ---- */

typedef struct BestQuestion {
    Question question;
    double score;
} BestQuestion;

static void offer(const Branching *branching, Question question, BestQuestion *best)
{
    if (!is_open(question))
        return;
    const double score =
        expected_rise(branching, question, false) * expected_rise(branching, question, true);
    if (score > best->score)
        *best = (BestQuestion){question, score};
}

static bool takes_one_option(const Matrix *matrix, uint32_t item)
{
    return matrix->items[item].low == 1 && matrix->items[item].high == 1;
}

/* Only basic options have fractions. One pass over the item's adds up how much it is together with
 * each other item, and a second reads and clears the sums. */
static void offer_pairs(const Branching *branching, uint32_t item, BestQuestion *best)
{
    const Simplex *const lp = &branching->relaxation->lp;
    const Matrix *const matrix = branching->relaxation->job->matrix;
    double *const together = branching->together;
    for (uint32_t pass = 0; pass < 2; pass++)
        for (uint32_t i = lp->first_in_row[item]; i < lp->first_in_row[item + 1]; i++) {
            const Mover mover = lp->movers.at[lp->in_row.at[i]];
            if (mover.direction != 0)
                continue;
            const LpVariable variable = lp->variables.at[mover.variable];
            for (uint32_t k = variable.first; k < variable.end; k++) {
                const uint32_t other = lp->entries.at[k];
                if (pass == 1 && other > item && takes_one_option(matrix, other))
                    offer(branching, (Question){item, other, together[other]}, best);
                together[other] = pass == 0 ? together[other] + lp->amounts[variable.slot] : 0;
            }
        }
}

bool choose_question(Branching *branching, Question *chosen)
{
    const Matrix *const matrix = branching->relaxation->job->matrix;
    Simplex *const lp = &branching->relaxation->lp;
    BestQuestion best = {0};
    for (uint32_t item = 0; item < matrix->primary_count; item++)
        if (takes_one_option(matrix, item))
            offer_pairs(branching, item, &best);
    const bool has_pair = best.score > 0;
    for (uint32_t slot = 0; !has_pair && slot < lp->rows; slot++)
        if (lp->basis[slot] >= lp->rows && lp->mover_in[slot] != NOT_BASIC)
            offer(branching, (Question){lp->basis[slot] - lp->rows, NO_ITEM, lp->amounts[slot]},
                  &best);
    lp->work += 2 * (uint64_t)lp->first_in_row[lp->rows] + 200 * (uint64_t)lp->rows;
    *chosen = best.question;
    return best.score > 0;
}

/* ---- Answers ---- */

/* Whether an option is live, and has `other` or lacks it, as `with` says. */
static bool keeps_company(const ArrayState *state, uint32_t option, uint32_t other, bool with)
{
    const Matrix *const matrix = state->job->matrix;
    if (state->hidden[option])
        return false;
    for (uint32_t i = 0; i < matrix->options[option].length; i++)
        if (option_entries(matrix, option)[i].item == other)
            return with;
    return !with;
}

static bool has_company(const ArrayState *state, uint32_t item, uint32_t other, bool with)
{
    const Job *const job = state->job;
    for (uint32_t use = job->first_use[item]; use < job->first_use[item + 1]; use++)
        if (keeps_company(state, job->uses[use].option, other, with))
            return true;
    return false;
}

static void hide_by_company(ArrayState *state, uint32_t item, uint32_t other, bool with)
{
    const Job *const job = state->job;
    for (uint32_t use = job->first_use[item]; use < job->first_use[item + 1]; use++)
        if (keeps_company(state, job->uses[use].option, other, with))
            arrays_hide(state, job->uses[use].option);
}

bool question_divides(const ArrayState *state, Question question)
{
    if (question.other == NO_ITEM)
        return !state->hidden[question.one];
    return has_company(state, question.one, question.other, true) &&
           (has_company(state, question.one, question.other, false) ||
            has_company(state, question.other, question.one, false));
}

void assume_answer(ArrayState *state, Question question, bool yes)
{
    if (question.other != NO_ITEM) {
        hide_by_company(state, question.one, question.other, !yes);
        if (yes)
            hide_by_company(state, question.other, question.one, false);
    } else if (yes) {
        arrays_take(state, question.one);
    } else {
        arrays_hide(state, question.one);
    }
}
