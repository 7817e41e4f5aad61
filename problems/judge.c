#include "problems/judge.h"

#include "core/list.h"

bool judge_allows(const Judge *judge, const void *instance)
{
    return !judge || !judge->dialect->allows || judge->dialect->allows(judge, instance);
}

bool judge_gives_several(const Problem *problem, const Judge *judge)
{
    return judge ? judge->dialect->several : problem->input.several_per_run;
}

const Form *judge_form(const Problem *problem, const Judge *judge)
{
    Error unused;
    return judge ? form_find(problem, judge->dialect->form, &unused) : problem->input.forms;
}

Arguments arguments_for_judge(Arguments given, const Judge *judge, bool in_its_form, Memory *memory)
{
    if (!judge)
        return given;
    Arguments all = {0};
    (void)PUSH(memory, all, ((Argument){"judge", .text = judge->name}));
    if (judge->implied.key)
        (void)PUSH(memory, all, judge->implied);
    if (in_its_form)
        (void)PUSH(memory, all, ((Argument){form_parameter.key, .text = judge->dialect->form}));
    for (size_t i = 0; i < given.count; i++)
        (void)PUSH(memory, all, given.at[i]);
    return all;
}
