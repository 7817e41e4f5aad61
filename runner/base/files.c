#include "runner/base/files.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "runner/base/console.h"

typedef struct Identity {
    dev_t device;
    ino_t inode;
} Identity;

/* Every file that has been read. */
static struct {
    Identity *at;
    size_t count, capacity;
    Memory memory;
} inputs;

bool is_an_input(const struct stat *status)
{
    for (size_t i = 0; i < inputs.count; i++)
        if (inputs.at[i].device == status->st_dev && inputs.at[i].inode == status->st_ino)
            return true;
    return false;
}

bool is_folder(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool is_file(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

bool has_extension(const char *path, const char *extensions)
{
    const char *const extension = strrchr(path, '.');
    for (Span rest = span_of(extensions); extension && rest.length > 0;)
        if (span_is(span_next_word(&rest, ""), extension))
            return true;
    return false;
}

Span read_start(const char *path, size_t most, Memory *memory)
{
    char bytes[1 << 14];
    Buffer text = {0};
    const int file = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (file < 0)
        return span_of("");
    for (ssize_t got;
         buffer_span(&text).length < most && (got = read(file, bytes, sizeof bytes)) > 0;)
        buffer_add(&text, bytes, (size_t)got);
    close(file);
    const size_t length = text.length < most ? text.length : most;
    buffer_truncate(&text, length);
    return (Span){copy_and_free(memory, &text), length};
}

Strings folder_names(const char *path, Memory *memory)
{
    Strings names = {0};
    DIR *const folder = opendir(path);
    if (!folder)
        return names;
    check_alloc(MAKE_ROOM(memory, names, 1));
    for (const struct dirent *entry; (entry = readdir(folder));)
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0)
            APPEND(memory, names, copy_text(memory, entry->d_name));
    closedir(folder);
    return names;
}

const char *input_name(const char *path)
{
    return path && strcmp(path, STANDARD_INPUT) != 0 ? path : "<stdin>";
}

static bool check_size(const InputFile *file, uint64_t bytes, Error *error)
{
    return file->most_mib == NO_SIZE_LIMIT || bytes <= file->most_mib << 20 ||
           FAIL_AT(error, ((Position){1, 1}),
                   "this file is larger than the limit of %" PRIu64 " MiB; split it",
                   file->most_mib);
}

bool input_open(InputFile *file, const char *path, uint64_t most_mib, Error *error)
{
    *file = (InputFile){input_name(path), STDIN_FILENO, most_mib, 0, false};
    if (file->name == path)
        file->descriptor = open(path, O_RDONLY | O_CLOEXEC);
    struct stat status;
    if (file->descriptor < 0 || fstat(file->descriptor, &status) != 0)
        return FAIL(error, "cannot read it: %s", strerror(errno));
    file->regular = S_ISREG(status.st_mode);
    if (!file->regular)
        return true;
    APPEND(&inputs.memory, inputs, ((Identity){status.st_dev, status.st_ino}));
    return check_size(file, (uint64_t)status.st_size, error);
}

static bool read_some(void *context, char *bytes, size_t room, size_t *got, Error *error)
{
    InputFile *const file = context;
    console_flush(); /* whoever feeds us may be waiting for the answers so far */
    ssize_t count;
    do {
        exit_if_interrupted();
        count = read(file->descriptor, bytes, room);
    } while (count < 0 && should_retry(file->descriptor, POLLIN));
    exit_if_interrupted();
    if (count < 0)
        return FAIL(error, "cannot read it: %s", strerror(errno));
    *got = (size_t)count;
    file->bytes_read += *got;
    return check_size(file, file->bytes_read, error);
}

Source input_source(InputFile *file)
{
    return (Source){.context = file, .read = read_some, .never_waits = file->regular};
}

void input_close(const InputFile *file)
{
    if (file->descriptor > STDERR_FILENO)
        close(file->descriptor);
}

bool input_read_all(const char *path, uint64_t most_mib, bool is_literal, Buffer *text,
                    Error *error)
{
    InputFile file;
    Text lines;
    const bool opened = input_open(&file, path, most_mib, error);
    text_open(&lines, input_source(&file));
    lines.is_literal = is_literal;
    const bool read = opened && text_read_all(&lines, text, error);
    text_close(&lines);
    input_close(&file);
    return read;
}

static void warn_once(void *context, const Error *warning)
{
    InstanceFile *const instances = context;
    if (strcmp(warning->message, instances->last_warning.message) != 0)
        print_warning((void *)instances->file.name, warning);
    instances->last_warning = *warning;
}

void instances_open(InstanceFile *instances, const Problem *problem, const char *path,
                    ReadOptions options)
{
    Error error;
    const uint64_t most_mib = problem->input.one_per_text ? MAX_INPUT_MIB : NO_SIZE_LIMIT;
    if (!problem_check_arguments(problem, options.arguments, NULL, &error))
        exit_with_error(NULL, &error);
    if (!input_open(&instances->file, path, most_mib, &error))
        exit_with_error(instances->file.name, &error);
    instances->last_warning = (Error){0};
    instances->undecided = NULL;
    options.context = instances;
    options.warn = warn_once;
    reader_open(&instances->reader, problem, input_source(&instances->file), options);
}

void *instances_next(InstanceFile *instances, Memory *memory)
{
    void *instance;
    Error error;
    const Next next = reader_next(&instances->reader, memory, &instance, &error);
    if (next == NEXT_READY)
        return instance;
    if (next == NEXT_ERROR && error.out_of_memory) {
        buffer_add_text(console_out(), instances->undecided ? instances->undecided : "");
        show_error(instances->file.name, &error);
        exit(EXIT_UNDECIDED);
    }
    if (next == NEXT_ERROR)
        exit_with_error(instances->file.name, &error);
    reader_close(&instances->reader);
    input_close(&instances->file);
    return NULL;
}
