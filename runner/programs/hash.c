/* Tells whether programs are the same as those of an earlier run, or of another shard. */
#include "runner/programs/programs.h"

#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "core/random.h"
#include "runner/base/files.h"
#include "runner/process/confine.h"
#include "runner/programs/language.h"

/* Reading a file also makes it an input, which no report may replace. */
static uint64_t hash_file(const char *path)
{
    InputFile file;
    Error ignored;
    char bytes[1 << 16];
    uint64_t hash = 0;
    if (!is_file(path) || !input_open(&file, path, NO_SIZE_LIMIT, &ignored))
        return 0;
    for (ssize_t got; (got = read(file.descriptor, bytes, sizeof bytes)) > 0;)
        hash = hash_number(hash, hash_bytes(bytes, (size_t)got));
    input_close(&file);
    return hash;
}

static uint64_t hash_string(const char *text)
{
    return hash_bytes(text, strlen(text));
}

/* With the files that it names, so that an edited program is another one. Their folders make no
 * difference, since each machine of a cluster may have its own. */
static uint64_t hash_program(const Program *program)
{
    const ProgramFiles files = program->files;
    uint64_t hash =
        files.input ? hash_number(hash_string(files.input), hash_string(files.output)) : 0;
    if (program->given)
        hash = hash_number(hash, hash_string(program->name));
    for (size_t i = 0; i < program->own_files.count; i++)
        hash = hash_number(hash, hash_file(program->own_files.at[i]));
    if (program->source)
        return hash_number(hash, hash_string(language_compiler(language_of(program->source))));
    for (char *const *argument = program->arguments; *argument; argument++) {
        const uint64_t contents =
            hash_file(argument == program->arguments ? program->path : *argument);
        const char *const slash = contents ? strrchr(*argument, '/') : NULL;
        hash = hash_number(hash_number(hash, hash_string(slash ? slash + 1 : *argument)), contents);
    }
    return hash;
}

uint64_t programs_hash(Programs programs)
{
    uint64_t hash = 0;
    for (size_t i = 0; i < programs.count; i++)
        hash =
            i == 0 ? hash_program(programs.at) : hash_number(hash, hash_program(&programs.at[i]));
    return hash;
}

/* Libraries are too large to read, so they are known by their sizes and times. */
static uint64_t hash_status(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return 0;
    /* A change within the same second would leave the time as it is. */
    return status.st_ctime + 2 > time(NULL)
               ? hash_file(path)
               : hash_number((uint64_t)status.st_size, (uint64_t)status.st_ctime);
}

/* A sum, so that the order of the entries makes no difference. */
static uint64_t hash_tree(const char *path, uint64_t (*hash_leaf)(const char *path))
{
    struct stat status;
    if (lstat(path, &status) != 0 || !S_ISDIR(status.st_mode))
        return hash_leaf(path);
    Memory memory = {0};
    const Strings names = folder_names(path, &memory);
    uint64_t sum = 0;
    for (size_t i = 0; i < names.count; i++)
        if (names.at[i][0] != '.' && strcmp(names.at[i], "__pycache__") != 0)
            sum +=
                hash_number(hash_string(names.at[i]),
                            hash_tree(copy_printf(&memory, "%s/%s", path, names.at[i]), hash_leaf));
    memory_release(&memory);
    return sum;
}

/* Of those that are not `seen` yet, since a whole class has the same. */
static uint64_t hash_libraries(Strings folders, Names *seen, Memory *memory)
{
    uint64_t sum = 0;
    for (size_t i = 0; i < folders.count; i++)
        if (intern_is_new(seen, memory, span_of(folders.at[i])))
            sum += hash_tree(folders.at[i], hash_status);
    return sum;
}

/* Only the kernel can vouch that a program used nothing else. A command may have loaded any class,
 * module or script. */
bool programs_fingerprint(Programs programs, uint64_t *hash, Memory *memory)
{
    bool is_known = true;
    Names seen = {0};
    *hash = 0;
    for (const Program *program = programs.at; program < programs.at + programs.count; program++) {
        if (program->confinement != CONFINED_AS_SOURCE || !confinement_is_available())
            is_known = false;
        else if (program->compile_errors)
            *hash = hash_number(*hash, hash_string(program->compile_errors));
        else
            *hash = hash_number(hash_number(*hash, hash_file(program->path)),
                                hash_tree(program->build_folder, hash_file) +
                                    hash_libraries(program->libraries, &seen, memory));
    }
    return is_known;
}
