/* A bot that makes each call that the sandbox's supervisor decides on, many times, under a hail
 * of signals whose handler lacks SA_RESTART. Without the sandbox none of these calls fails.
 *
 * It declines to play, and gives as its reason how often each call failed. */
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

enum { TRIES = 150 };

static volatile sig_atomic_t was_signalled;
static char own_file[4096];

static void note_signal(int number) { was_signalled = number; }
static void *do_nothing(void *nothing) { return nothing; }

static int try_fork(void) {
    int child = fork();
    if (child == 0) _exit(0);
    while (child > 0 && waitpid(child, NULL, 0) < 0 && errno == EINTR) {}
    return child < 0;
}

static int try_thread(void) {
    pthread_t thread;
    return pthread_create(&thread, NULL, do_nothing, NULL) || pthread_join(thread, NULL);
}

static int try_kill(void) { return kill(getpid(), 0); }
static int try_chmod(void) { return chmod(own_file, 0600); }
static int try_touch(void) { return utimensat(AT_FDCWD, own_file, NULL, 0); }
static int try_open(void) { return close(open(own_file, O_RDONLY)); }

static int failures(int (*try)(void)) {
    int count = 0;
    for (int done = 0; done < TRIES; done++) count += try() != 0;
    return count;
}

int main(void) {
    snprintf(own_file, sizeof own_file, "%s/own", getenv("TMPDIR"));
    close(open(own_file, O_CREAT | O_WRONLY, 0600));
    struct sigaction action = {.sa_handler = note_signal};
    sigaction(SIGCHLD, &action, NULL);
    sigaction(SIGALRM, &action, NULL);
    struct timeval period = {.tv_usec = 500};
    setitimer(ITIMER_REAL, &(struct itimerval){period, period}, NULL);

    printf("{\"ready\":false,\"reason\":\"fork %d, thread %d, kill %d, chmod %d, touch %d, open %d",
           failures(try_fork), failures(try_thread), failures(try_kill), failures(try_chmod),
           failures(try_touch), failures(try_open));
    setitimer(ITIMER_REAL, &(struct itimerval){0}, NULL);
    printf(", %s\"}\n", was_signalled ? "signalled" : "never signalled");
    return 0;
}
