/* Landlock denies each kind of access that a ruleset handles, except below the paths that its rules
 * allow. What it cannot deny, or not in every version, is left to a seccomp filter. */
#include "runner/process/confine.h"

#include <errno.h>

#ifdef __linux__

#include <fcntl.h>
#include <linux/audit.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <stddef.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

/* The kernel's interface, from landlock(7). The system's headers may be older than its kernel. */
enum { CREATE_RULESET = 444, ADD_RULE = 445, RESTRICT_SELF = 446, IO_URING_SETUP = 425 };
enum { CLOSE_RANGE = 436, ON_EXEC = 1 << 2, ASK_VERSION = 1, PATH_BENEATH = 1 };
enum { HAS_REFER = 2, HAS_TRUNCATE = 3, HAS_TCP = 4, HAS_SCOPES = 6 }; /* versions */
enum {
    EXECUTE = 1 << 0,
    WRITE_FILE = 1 << 1,
    READ_FILE = 1 << 2,
    READ_FOLDER = 1 << 3,
    REMOVE_AND_MAKE = 0x1ff << 4,
    REFER = 1 << 13,
    TRUNCATE = 1 << 14,
    READING = EXECUTE | READ_FILE | READ_FOLDER,
    OF_A_FILE = EXECUTE | WRITE_FILE | READ_FILE | TRUNCATE,
};
enum { BIND_AND_CONNECT = 3, ABSTRACT_SOCKETS_AND_SIGNALS = 3 };

typedef struct Handled {
    uint64_t files, network, scopes;
} Handled;

typedef struct __attribute__((packed)) PathRule {
    uint64_t allowed;
    int32_t descriptor;
} PathRule;

static long landlock_version(void)
{
    return syscall(CREATE_RULESET, NULL, (size_t)0, ASK_VERSION);
}

bool confinement_is_available(void)
{
    return landlock_version() > 0;
}

/* ---- Landlock ---- */

typedef struct Ruleset {
    int descriptor;
    uint64_t handled;
    bool failed;
} Ruleset;

/* A path that cannot be reached needs no rule. */
static void allow(Ruleset *ruleset, const char *path, uint64_t access)
{
    struct stat status;
    PathRule rule = {access & ruleset->handled, open(path, O_PATH | O_CLOEXEC)};
    if (rule.descriptor < 0) {
        ruleset->failed |= errno == EMFILE || errno == ENFILE || errno == ENOMEM;
        return;
    }
    if (fstat(rule.descriptor, &status) == 0 && !S_ISDIR(status.st_mode))
        rule.allowed &= OF_A_FILE;
    if (rule.allowed != 0)
        ruleset->failed |= syscall(ADD_RULE, ruleset->descriptor, PATH_BENEATH, &rule, 0) != 0;
    close(rule.descriptor);
}

static Handled handled_for(const Program *program)
{
    const long version = landlock_version();
    const uint64_t writing = WRITE_FILE | REMOVE_AND_MAKE | (version >= HAS_REFER ? REFER : 0) |
                             (version >= HAS_TRUNCATE ? TRUNCATE : 0);
    if (program->confinement != CONFINED_AS_SOURCE)
        return (Handled){.files = writing};
    return (Handled){writing | READING, version >= HAS_TCP ? BIND_AND_CONNECT : 0,
                     version >= HAS_SCOPES ? ABSTRACT_SOCKETS_AND_SIGNALS : 0};
}

static bool restrict_files(const Program *program, const char *folder, const char *input_path)
{
    static const char *const devices[] = {"/dev/null", "/dev/zero", "/dev/full", "/dev/random",
                                          "/dev/urandom"};
    const Handled handled = handled_for(program);
    Ruleset ruleset = {(int)syscall(CREATE_RULESET, &handled, sizeof handled, 0), handled.files,
                       false};
    if (ruleset.descriptor < 0)
        return false;
    allow(&ruleset, folder, handled.files);
    allow(&ruleset, input_path, READ_FILE);
    for (size_t i = 0; i < COUNT_OF(devices); i++)
        allow(&ruleset, devices[i], READ_FILE | WRITE_FILE | TRUNCATE);
    for (size_t i = 0; i < program->readable.count; i++)
        allow(&ruleset, program->readable.at[i], READING);
    if (program->listable)
        allow(&ruleset, program->listable, READ_FOLDER);
    return !ruleset.failed && syscall(RESTRICT_SELF, ruleset.descriptor, 0) == 0;
}

/* ---- seccomp ---- */

#if defined __x86_64__
#define ARCHITECTURE AUDIT_ARCH_X86_64
#elif defined __aarch64__
#define ARCHITECTURE AUDIT_ARCH_AARCH64
#elif defined __i386__
#define ARCHITECTURE AUDIT_ARCH_I386
#else
#define ARCHITECTURE 0 /* matches no call, which leaves only Landlock's rules */
#endif

enum { MOST_DENIED = 5 };

/* A source gets no socket, of any kind. Before Landlock handles truncate(), no program gets that.
 */
static size_t list_denied(const Program *program, uint32_t denied[MOST_DENIED])
{
    size_t count = 0;
    if (program->confinement == CONFINED_AS_SOURCE) {
        denied[count++] = SYS_socket;
        denied[count++] = IO_URING_SETUP;
#ifdef SYS_socketcall
        denied[count++] = SYS_socketcall;
#endif
    }
    if (landlock_version() < HAS_TRUNCATE) {
        denied[count++] = SYS_truncate;
#ifdef SYS_truncate64
        denied[count++] = SYS_truncate64;
#endif
    }
    return count;
}

/* The filter compares the architecture, and then the call with each that is denied. A match jumps
 * over the rest, and over "allow", to "deny". */
static bool deny_calls(const uint32_t *denied, size_t count)
{
    struct sock_filter code[MOST_DENIED + 5] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, arch)),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, ARCHITECTURE, 0, (uint8_t)(count + 1)),
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr))};
    uint16_t length = 3;
    for (size_t i = 0; i < count; i++)
        code[length++] = (struct sock_filter)BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, denied[i],
                                                      (uint8_t)(count - i), 0);
    code[length++] = (struct sock_filter)BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW);
    code[length++] = (struct sock_filter)BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | EACCES);
    /* Older kernels would otherwise slow the program down, to guard against speculation. */
    return syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, SECCOMP_FILTER_FLAG_SPEC_ALLOW,
                   &(struct sock_fprog){length, code}) == 0;
}

bool confine(const Program *program, const char *folder, const char *input_path)
{
    uint32_t denied[MOST_DENIED];
    const size_t count = list_denied(program, denied);
    if (program->confinement == CONFINED_AS_SOURCE) /* what our own parent left open */
        syscall(CLOSE_RANGE, STDERR_FILENO + 1, ~0U, ON_EXEC);
    return prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 &&
           restrict_files(program, folder, input_path) && (count == 0 || deny_calls(denied, count));
}

#else

bool confinement_is_available(void)
{
    return false;
}

bool confine(const Program *program, const char *folder, const char *input_path)
{
    (void)program, (void)folder, (void)input_path;
    errno = ENOSYS;
    return false;
}

#endif
