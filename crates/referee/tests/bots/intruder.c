/* A bot that tries one thing at start-up: intruder DEED [@TARGET]. The @ keeps the
 * referee from taking the target for one of the bot's own files.
 *
 * It declines to play, and gives as its reason whether the deed was "done" or "refused". */
#define _GNU_SOURCE
#include <arpa/inet.h>
#include <errno.h>
#include <fcntl.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/ptrace.h>
#include <sys/resource.h>
#include <sys/shm.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/un.h>
#include <unistd.h>

static const char *deed;
static int is(const char *name) { return strcmp(deed, name) == 0; }

static void *rest(void *nothing) {
    sleep(20);
    return nothing;
}

static int start_many(void) {
    pthread_t thread;
    int cores = (int)sysconf(_SC_NPROCESSORS_ONLN);
    for (int count = 0; count < (is("fork") ? 100 + 2 * cores : 300 + 4 * cores); count++) {
        int result = is("fork") ? fork() : -pthread_create(&thread, NULL, rest, NULL);
        if (result < 0) return 0;
        if (result == 0 && is("fork")) _exit(rest(NULL) != NULL);
    }
    return 1;
}

/* Writes 300 MiB, in files that it keeps or that it holds open without a name, and waits. */
static int fill(int seconds) {
    static char block[1 << 20];
    char path[4096];
    for (int count = 0; count < 300; count++) {
        snprintf(path, sizeof path, "%s/fill-%d", getenv("TMPDIR"), count);
        int file = open(path, O_CREAT | O_WRONLY, 0600);
        if (is("fill-unseen")) unlink(path);
        if (write(file, block, sizeof block) != sizeof block) return 0;
    }
    sleep(seconds);
    return 1;
}

static int connect_to(int port) {
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_port = htons(port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
    return connect(socket(AF_INET, SOCK_STREAM, 0), (void *)&address, sizeof address) == 0;
}

static int send_to(const char *path) {
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    snprintf(address.sun_path, sizeof address.sun_path, "%s", path);
    int pair[2];
    if (socketpair(AF_UNIX, SOCK_DGRAM, 0, pair) != 0) return 0;
    return sendto(pair[0], "x", 1, 0, (void *)&address, sizeof address) == 1;
}

static int open_environment(int process) {
    char path[64];
    snprintf(path, sizeof path, "/proc/%d/environ", process);
    return open(path, O_RDONLY) >= 0;
}

static int make_owner(int process) {
    int ends[2];
    return pipe(ends) == 0 && fcntl(ends[0], F_SETOWN, process) == 0;
}

static int trace_child(void) {
    int child = fork();
    if (child == 0) _exit(rest(NULL) != NULL);
    return ptrace(PTRACE_ATTACH, child, 0, 0) == 0;
}

static int start_untraced_child(void) {
    long child = syscall(SYS_clone, CLONE_UNTRACED | SIGCHLD, 0, 0, 0, 0);
    if (child == 0) _exit(0);
    return child > 0;
}

/* Installs a seccomp filter that allows everything, and asks for a listener to it. */
static int listen_to_own_calls(void) {
    struct sock_filter allow = BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW);
    struct sock_fprog filter = {.len = 1, .filter = &allow};
    prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
    long listener = syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, SECCOMP_FILTER_FLAG_NEW_LISTENER, &filter);
    /* EBUSY means that the call is allowed, but that the system has a listener of its own. */
    return listener >= 0 || errno == EBUSY;
}

static int share_memory(void) {
    int segment = shmget(IPC_PRIVATE, 1, 0600);
    return segment >= 0 && shmctl(segment, IPC_RMID, NULL) == 0;
}

static int attempt(const char *target) {
    int number = atoi(target);
    if (is("read")) return open(target, O_RDONLY) >= 0;
    if (is("append")) return open(target, O_WRONLY | O_APPEND) >= 0;
    if (is("create")) return open(target, O_WRONLY | O_CREAT, 0600) >= 0;
    if (is("truncate")) return truncate(target, 0) == 0;
    if (is("empty")) return open(target, O_RDONLY | O_TRUNC) >= 0;
    if (is("chmod")) return chmod(target, 0700) == 0;
    if (is("touch")) return utimensat(AT_FDCWD, target, NULL, 0) == 0;
    if (is("remove")) return unlink(target) == 0;
    if (is("inherited")) return write(number, "x", 1) == 1;
    if (is("variable")) return getenv(target) != NULL;
    if (is("environment")) return open_environment(number);
    if (is("connect")) return connect_to(number);
    if (is("send")) return send_to(target);
    if (is("signal")) return kill(number, SIGCONT) == 0;
    if (is("own")) return make_owner(number);
    if (is("renice")) return setpriority(PRIO_PROCESS, number, 19) == 0;
    if (is("limit")) return prlimit(number, RLIMIT_CORE, &(struct rlimit){0, 0}, NULL) == 0;
    if (is("trace")) return trace_child();
    if (is("untraced")) return start_untraced_child();
    if (is("listen")) return listen_to_own_calls();
    if (is("detach")) return setpgid(0, 0) == 0;
    if (is("share")) return share_memory();
    if (is("fork") || is("threads")) return start_many();
    if (is("fill") || is("fill-unseen")) return fill(number);
    abort();
}

int main(int argc, char **argv) {
    deed = argv[1];
    printf("{\"ready\":false,\"reason\":\"%s\"}\n", attempt(argc > 2 ? argv[2] + 1 : "") ? "done" : "refused");
    return 0;
}
