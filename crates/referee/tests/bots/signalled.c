/* A bot that signals its own processes, as a tracer could get wrong.
 *
 * It declines to play, and gives as its reason the first thing that went amiss. */
#define _GNU_SOURCE
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

static volatile sig_atomic_t value_received;

static void receive(int number, siginfo_t *info, void *context) {
    (void)number;
    (void)context;
    value_received = info->si_value.sival_int;
}

static int is_readable(int descriptor, int milliseconds) {
    return poll(&(struct pollfd){.fd = descriptor, .events = POLLIN}, 1, milliseconds) == 1;
}

static const char *first_flaw(void) {
    sigaction(SIGRTMIN + 3, &(struct sigaction){.sa_sigaction = receive, .sa_flags = SA_SIGINFO}, NULL);
    sigqueue(getpid(), SIGRTMIN + 3, (union sigval){.sival_int = 7});
    if (value_received != 7) return "a real-time signal was lost";

    int ends[2];
    if (pipe(ends) != 0) return "no pipe";
    int child = fork();
    if (child == 0) {
        raise(SIGSTOP);
        if (write(ends[1], "x", 1) == 1) pause();
        _exit(1);
    }
    int status;
    if (waitpid(child, &status, WUNTRACED) != child || !WIFSTOPPED(status)) return "no stop was reported";
    if (is_readable(ends[0], 100)) return "a stopped child ran on";
    kill(child, SIGCONT);
    if (!is_readable(ends[0], 5000)) return "a child did not continue";
    kill(child, SIGTERM);
    if (waitpid(child, &status, 0) != child || WTERMSIG(status) != SIGTERM) return "a child survived";
    return "nothing amiss";
}

int main(void) {
    printf("{\"ready\":false,\"reason\":\"%s\"}\n", first_flaw());
    return 0;
}
