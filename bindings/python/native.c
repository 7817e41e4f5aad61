/* The module crosscover._native: the calls of crosscover.h that the package makes, with Python's
 * lock let go meanwhile. crosscover/_native.pyi describes each. */
#define PY_SSIZE_T_CLEAN
#define Py_LIMITED_API 0x030A0000 /* one build serves every Python from 3.10 on */
#include <Python.h>

#include <pthread.h>
#include <time.h>
#include <unistd.h>

#include "api/crosscover.h"

static PyObject *raise_error(const CrosscoverError *error)
{
    PyObject *const type = error->out_of_memory ? PyExc_MemoryError : PyExc_ValueError;
    if (error->line == 0)
        return PyErr_Format(type, "%s", error->message);
    return PyErr_Format(type, "line %llu, column %llu: %s", (unsigned long long)error->line,
                        (unsigned long long)error->column, error->message);
}

/* From a list of keys and values. NULL, with an exception, if one is refused. Given a `problem`, it
 * also refuses a key that does not apply to that. */
static CrosscoverSettings *make_settings(PyObject *pairs, const char *problem)
{
    CrosscoverSettings *const settings = crosscover_settings_new();
    if (!settings)
        PyErr_NoMemory();
    for (Py_ssize_t i = 0; !PyErr_Occurred() && i < PyList_Size(pairs); i++) {
        const char *key, *value;
        CrosscoverError error;
        if (PyArg_ParseTuple(PyList_GetItem(pairs, i), "ss", &key, &value) &&
            ((problem && !crosscover_applies(problem, key, &error)) ||
             !crosscover_set(settings, key, value, &error)))
            raise_error(&error);
    }
    if (!PyErr_Occurred())
        return settings;
    crosscover_settings_free(settings);
    return NULL;
}

/* ---- Instances ---- */

/* Python holds it in a capsule. */
typedef struct Instance {
    CrosscoverInput *input;
    uint32_t *rows; /* the caller's index of each option, since some are left out; may be NULL */
} Instance;

static const char CAPSULE[] = "crosscover.Instance";

static void free_instance(PyObject *capsule)
{
    Instance *const instance = PyCapsule_GetPointer(capsule, CAPSULE);
    crosscover_input_free(instance->input);
    free(instance->rows);
    free(instance);
}

/* Takes over the input. Where that is NULL, the error says why. */
static PyObject *wrap_input(CrosscoverInput *input, const CrosscoverError *error)
{
    if (!input)
        return raise_error(error);
    Instance *const instance = calloc(1, sizeof *instance);
    PyObject *const capsule = instance ? PyCapsule_New(instance, CAPSULE, free_instance) : NULL;
    if (capsule) {
        instance->input = input;
        return capsule;
    }
    crosscover_input_free(input);
    free(instance);
    return PyErr_NoMemory();
}

static PyObject *native_read(PyObject *module, PyObject *arguments)
{
    (void)module;
    const char *problem, *text;
    Py_ssize_t length;
    PyObject *pairs;
    if (!PyArg_ParseTuple(arguments, "ss#O", &problem, &text, &length, &pairs))
        return NULL;
    CrosscoverSettings *const settings = make_settings(pairs, problem);
    if (!settings)
        return NULL;
    CrosscoverError error;
    PyThreadState *const thread = PyEval_SaveThread();
    CrosscoverInput *const input = crosscover_read(problem, text, (size_t)length, settings, &error);
    PyEval_RestoreThread(thread);
    crosscover_settings_free(settings);
    const size_t count = input ? crosscover_instances(input) : 1;
    if (count == 1)
        return wrap_input(input, &error);
    crosscover_input_free(input);
    return PyErr_Format(PyExc_ValueError, "the text holds %zu instances; give one", count);
}

/* ---- Handing over options ---- */

typedef struct Builder {
    Instance *instance;
    PyObject *codes;
    uint32_t primary, item_count, option_count;
    uint32_t *items, *colours; /* of one option, with room for one more than it can have */
    size_t work;               /* options and entries since Python last had a turn */
} Builder;

/* Returns how many entries there are, unless it raises an exception. */
static size_t look_up_entries(const Builder *builder, PyObject *option)
{
    PyObject *const iterator = PyObject_GetIter(option);
    size_t count = 0;
    for (PyObject *entry;
         iterator && count <= builder->item_count && (entry = PyIter_Next(iterator)); count++) {
        PyObject *const code = PyObject_GetItem(builder->codes, entry);
        Py_DECREF(entry);
        if (!code)
            break;
        const uint64_t number = (uint64_t)PyLong_AsLongLong(code);
        Py_DECREF(code);
        builder->items[count] = (uint32_t)number;
        builder->colours[count] = (uint32_t)(number >> 32);
    }
    Py_XDECREF(iterator);
    return count;
}

/* It may raise an exception. As in Knuth's programs, an option without a primary item is left out.
 */
static void add_option(Builder *builder, PyObject *option, Py_ssize_t row)
{
    const size_t count = look_up_entries(builder, option);
    builder->work += count + 1;
    bool has_primary = count > builder->item_count; /* if so, the library refuses it */
    for (size_t i = 0; i < count; i++)
        has_primary |= builder->items[i] < builder->primary;
    if (PyErr_Occurred() || !has_primary)
        return;
    CrosscoverError error;
    if (crosscover_cover_add_coloured(builder->instance->input, builder->items, builder->colours,
                                      count, &error))
        builder->instance->rows[builder->option_count++] = (uint32_t)row;
    else if (error.out_of_memory)
        raise_error(&error);
    else /* the package has ruled out every other fault */
        PyErr_Format(PyExc_ValueError, "option %zd has an item twice: %.200R", row, option);
}

static void add_options(Builder *builder, PyObject *options)
{
    enum { WORK_PER_TURN = 1 << 17 };
    for (Py_ssize_t row = 0; row < PyTuple_Size(options) && !PyErr_Occurred(); row++) {
        if (builder->work >= WORK_PER_TURN) {
            builder->work = 0;
            PyEval_RestoreThread(PyEval_SaveThread());
            if (PyErr_CheckSignals() != 0)
                return;
        }
        add_option(builder, PyTuple_GetItem(options, row), row);
    }
}

static PyObject *native_cover(PyObject *module, PyObject *arguments)
{
    (void)module;
    Builder builder = {0};
    PyObject *options;
    if (!PyArg_ParseTuple(arguments, "O!OII", &PyTuple_Type, &options, &builder.codes,
                          &builder.primary, &builder.item_count))
        return NULL;
    CrosscoverError error;
    PyObject *capsule = wrap_input(
        crosscover_cover_new(builder.primary, builder.item_count - builder.primary, &error),
        &error);
    if (!capsule)
        return NULL;
    builder.instance = PyCapsule_GetPointer(capsule, CAPSULE);
    builder.instance->rows = calloc((size_t)PyTuple_Size(options) + 1, sizeof(uint32_t));
    builder.items = calloc(builder.item_count + 1, sizeof(uint32_t));
    builder.colours = calloc(builder.item_count + 1, sizeof(uint32_t));
    if (builder.instance->rows && builder.items && builder.colours)
        add_options(&builder, options);
    else
        PyErr_NoMemory();
    free(builder.items);
    free(builder.colours);
    if (PyErr_Occurred())
        Py_CLEAR(capsule);
    return capsule;
}

/* ---- Solving ---- */

/* Python's lock may take milliseconds to get. So a search gathers its solutions without it, and
 * takes it only when the batch is full or this long has passed. */
enum { BATCH_NUMBERS = 1 << 14 };
static const double TURN_SECONDS = 0.02;

typedef struct Call {
    const Instance *instance;
    PyObject *receiver; /* of the batches */
    bool stopped;       /* by the receiver, or by an exception */
    double turn_ends;
    size_t used;
    uint32_t *batch; /* each solution's length, and then its numbers */
} Call;

static double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

/* None if there are no numbers. */
static PyObject *make_list(const Instance *instance, const uint32_t *numbers, size_t length)
{
    if (!numbers)
        Py_RETURN_NONE;
    PyObject *list = PyList_New((Py_ssize_t)length);
    for (size_t i = 0; list && i < length; i++) {
        PyObject *const number =
            PyLong_FromUnsignedLong(instance->rows ? instance->rows[numbers[i]] : numbers[i]);
        if (!number || PyList_SetItem(list, (Py_ssize_t)i, number) != 0)
            Py_CLEAR(list);
    }
    return list;
}

static bool append_solution(const Call *call, PyObject *list, const uint32_t *numbers,
                            size_t length)
{
    PyObject *const solution = make_list(call->instance, numbers, length);
    const bool appended = solution && PyList_Append(list, solution) == 0;
    Py_XDECREF(solution);
    return appended;
}

/* Gives the receiver the batch, and then `last` unless that is NULL. True if it wants more. */
static bool deliver(Call *call, const uint32_t *last, size_t length)
{
    PyObject *const list = PyList_New(0);
    bool made = list != NULL;
    for (size_t at = 0; made && at < call->used; at += call->batch[at] + 1)
        made = append_solution(call, list, call->batch + at + 1, call->batch[at]);
    made = made && (!last || append_solution(call, list, last, length));
    call->used = 0;
    PyObject *const reply = made ? PyObject_CallFunctionObjArgs(call->receiver, list, NULL) : NULL;
    const bool wants_more = reply && reply != Py_False;
    Py_XDECREF(reply);
    Py_XDECREF(list);
    return wants_more;
}

/* As Python shuts down, it ends any thread that asks for its lock. This one must stay until the
 * process ends, since the search's other threads use its stack. */
static void wait_for_exit(void *unused)
{
    (void)unused;
    for (;;)
        pause();
}

/* Lets Python hear signals and take the solutions. True if the search is to go on. */
static bool give_turn(Call *call, const uint32_t *last, size_t length)
{
    /* A daemon thread's search may outlive the interpreter, and asking for the lock would crash. */
    if (call->stopped || !Py_IsInitialized())
        return false;
    pthread_cleanup_push(wait_for_exit, NULL);
    const PyGILState_STATE lock = PyGILState_Ensure();
    call->stopped = PyErr_CheckSignals() != 0 || !deliver(call, last, length);
    PyGILState_Release(lock);
    pthread_cleanup_pop(0);
    call->turn_ends = now() + TURN_SECONDS;
    return !call->stopped;
}

static bool on_progress(void *context, uint64_t nodes)
{
    (void)nodes;
    Call *const call = context;
    return !call->stopped && (now() < call->turn_ends || give_turn(call, NULL, 0));
}

static bool on_solution(void *context, const uint32_t *numbers, size_t length)
{
    Call *const call = context;
    if (call->used + 1 + length > BATCH_NUMBERS)
        return give_turn(call, length > 0 ? numbers : call->batch, length);
    call->batch[call->used++] = (uint32_t)length;
    for (size_t i = 0; i < length; i++)
        call->batch[call->used++] = numbers[i];
    return on_progress(call, 0);
}

static PyObject *describe_result(const Instance *instance, const CrosscoverResult *result)
{
    static const char *const statuses[] = {"solved", "none", "limit"};
    const CrosscoverResult *const so_far = crosscover_so_far(result);
    const CrosscoverResult *const found = so_far ? so_far : result;
    size_t length;
    const uint32_t *const numbers = crosscover_witness(found, &length);
    return Py_BuildValue("z(szNzKd)", crosscover_limit(result), statuses[crosscover_status(result)],
                         crosscover_answer(found), make_list(instance, numbers, length),
                         crosscover_witness_text(found),
                         (unsigned long long)crosscover_nodes(result), crosscover_seconds(result));
}

static PyObject *native_solve(PyObject *module, PyObject *arguments)
{
    (void)module;
    uint32_t batch[BATCH_NUMBERS];
    Call call = {.turn_ends = now() + TURN_SECONDS, .batch = batch};
    PyObject *capsule, *pairs;
    int lists;
    if (!PyArg_ParseTuple(arguments, "OOOp", &capsule, &pairs, &call.receiver, &lists))
        return NULL;
    call.instance = PyCapsule_GetPointer(capsule, CAPSULE);
    CrosscoverSettings *const settings = call.instance ? make_settings(pairs, NULL) : NULL;
    if (!settings)
        return NULL;
    crosscover_set_progress(settings, on_progress, &call);
    crosscover_set_callback(settings, lists ? on_solution : NULL, &call);

    CrosscoverError error;
    PyThreadState *const thread = PyEval_SaveThread();
    CrosscoverResult *const result = crosscover_solve(call.instance->input, 0, settings, &error);
    PyEval_RestoreThread(thread);

    if (call.used > 0 && !call.stopped)
        deliver(&call, NULL, 0);
    PyObject *const described = PyErr_Occurred() ? NULL
                                : result         ? describe_result(call.instance, result)
                                                 : raise_error(&error);
    crosscover_result_free(result);
    crosscover_settings_free(settings);
    return described;
}

/* ---- The module ---- */

PyMODINIT_FUNC PyInit__native(void);

PyMODINIT_FUNC PyInit__native(void)
{
    static PyMethodDef methods[] = {{"read", native_read, METH_VARARGS, NULL},
                                    {"cover", native_cover, METH_VARARGS, NULL},
                                    {"solve", native_solve, METH_VARARGS, NULL},
                                    {0}};
    static PyModuleDef definition = {PyModuleDef_HEAD_INIT, .m_name = "crosscover._native",
                                     .m_methods = methods};
    PyObject *module = PyModule_Create(&definition);
    if (module && PyModule_AddStringConstant(module, "version", crosscover_version()) != 0)
        Py_CLEAR(module);
    return module;
}
