#include "runner/programs/language.h"

#include <stdlib.h>

#include "runner/base/files.h"

/* Judges define ONLINE_JUDGE, and many programs read a file of their author's unless it is. */
#define NATIVE_ARGUMENTS "-O2 -w -Wfatal-errors -DONLINE_JUDGE SOURCE -o BINARY -lm -pthread"

/* This checks the syntax, and neither runs the source nor writes a file. It prints the
 * interpreter's own path, since `python3` may be a version manager's script, which takes longer to
 * start than most cases take to solve. Then come the prefixes of the standard modules, and of the
 * user's. */
#define PYTHON_ARGUMENTS                                                                           \
    "-c \"import site, sys; sys.tracebacklimit = 0; path = sys.argv[1]; "                          \
    "compile(open(path, 'rb').read(), path, 'exec'); "                                             \
    "print(sys.executable, sys.base_prefix, site.getuserbase(), sep=chr(10))\" SOURCE"

/* `python3 SOURCE` looks for modules in the source's folder first, where a classmate's queue.py
 * would hide the standard one. This looks there last, and leaves the program no name of ours. */
#define PYTHON_COMMAND                                                                             \
    "PRINTED -B -c \"import os, sys; del sys.argv[0]; __file__ = os.path.abspath(sys.argv[0]); "   \
    "sys.path[:] = [*filter(None, sys.path), os.path.dirname(os.path.realpath(__file__))]; "       \
    "del os, sys; exec(compile(open(__file__, 'rb').read(), __file__, 'exec'))\" SOURCE"

/* Judges run compilers of every age. Later standards drop gets(), change what `inline` means in C,
 * and take names such as `data` and `restrict` that a program may have given to its own variables.
 * C89 itself is never asked for, as there a `main` without a `return` ends with any status. */
#define OLD_C "-std=gnu99 -Wno-implicit -Wno-int-conversion -Wno-incompatible-pointer-types"
static const char *const c_standards[] = {OLD_C, OLD_C " -fgnu89-inline -Drestrict=restrict_",
                                          NULL};
static const char *const cpp_standards[] = {"-std=gnu++11", "-std=gnu++98", "-std=gnu++20", NULL};

/* Without UsePerfData, a Java machine that is killed leaves no file in /tmp. The serial collector
 * has no threads whose time would count, and NewRatio leaves most of the heap for one big array. */
#define JAVAC_ARGUMENTS                                                                            \
    "-J-XX:-UsePerfData -J-XX:TieredStopAtLevel=1 -encoding UTF-8 -nowarn -proc:none -Xmaxerrs 3 " \
    "-cp FOLDER -d FOLDER SOURCE"
#define JAVA_COMMAND                                                                               \
    "java -XX:-UsePerfData -XX:+UseSerialGC -XX:NewRatio=8 -DONLINE_JUDGE=true "                   \
    "-Djava.io.tmpdir=. -cp FOLDER CLASS"

static const Language languages[] = {
    {"C", LANGUAGE_NATIVE, ".c", "cc", "gcc", "CC", NATIVE_ARGUMENTS, "BINARY", c_standards,
     .empty_program = "#include <stdio.h>\nint main(void) { return 0; }\n"},
    {"C++", LANGUAGE_NATIVE, ".cpp .cc .cxx .c++ .C", "c++", "g++", "CXX", NATIVE_ARGUMENTS,
     "BINARY", cpp_standards, .empty_program = "#include <cstdio>\nint main() {}\n"},
    {"Python", LANGUAGE_PYTHON, ".py", "python3", "python3", "PYTHON", PYTHON_ARGUMENTS,
     PYTHON_COMMAND, .empty_program = "", .allowance = {.seconds = 0.25, .bytes = 32 << 20}},
    {"Java", LANGUAGE_JAVA, ".java", "javac", "a JDK", "JAVAC", JAVAC_ARGUMENTS, JAVA_COMMAND,
     .empty_program = "class Empty {}\n", .allowance = {.seconds = 1, .bytes = 128 << 20}},
};

const char *language_compiler(const Language *language)
{
    const char *const chosen = getenv(language->variable);
    return chosen && *chosen ? chosen : language->compiler;
}

const Language *language_of(const char *path)
{
    for (size_t i = 0; i < COUNT_OF(languages); i++)
        if (has_extension(path, languages[i].extensions))
            return &languages[i];
    return NULL;
}
