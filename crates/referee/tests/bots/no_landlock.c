/* Runs a command as on a system that lacks one of the sandbox's means:
 *
 *   no_landlock COMMAND...                  a kernel without Landlock
 *   no_landlock --switched-off COMMAND...   a kernel that was booted without it
 *   no_landlock --refused COMMAND...        a container that refuses Landlock's calls
 *   no_landlock --no-ptrace COMMAND...      a container that refuses ptrace instead */
#include <errno.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { FAILED = 99 };

static int make_fail(unsigned call, unsigned error) {
    struct sock_filter steps[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, 0),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, call, 0, 1),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | error),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
    };
    struct sock_fprog filter = {.len = sizeof steps / sizeof *steps, .filter = steps};
    return prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) || prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter);
}

static int imitate(const char *option) {
    if (strcmp(option, "--switched-off") == 0) return make_fail(SYS_landlock_create_ruleset, EOPNOTSUPP);
    if (strcmp(option, "--refused") == 0) return make_fail(SYS_landlock_create_ruleset, EPERM);
    if (strcmp(option, "--no-ptrace") == 0) return make_fail(SYS_ptrace, EPERM);
    return make_fail(SYS_landlock_create_ruleset, ENOSYS);
}

int main(int argc, char **argv) {
    if (argc < 2 || imitate(argv[1]) != 0) return FAILED;
    char **command = argv[1][0] == '-' ? argv + 2 : argv + 1;
    execvp(command[0], command);
    return FAILED;
}
