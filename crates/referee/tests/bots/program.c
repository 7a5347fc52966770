/* A command bot that misbehaves to order: program MODE [TRIGGER].
 *
 * It takes one stone from the first heap that has one. At a request that holds the
 * text TRIGGER, or at every request without one, it does what MODE says instead.
 * Every process of it adds its id to the file `pids`. */
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "portable.h"

static const char *mode;
static int is(const char *name) { return strcmp(mode, name) == 0; }

static void sign_in(void) {
    FILE *pids = fopen("pids", "a");
    fprintf(pids, "%d\n", (int)getpid());
    fclose(pids);
}

static void linger(void) {
    signal(SIGTERM, SIG_IGN);
    for (;;) pause();
}

static void leave_a_child(void) {
    if (fork() != 0) return;
    if (is("daemon")) setsid();
    sign_in();
    linger();
}

/* Fills 40 MiB, and shares it with children or leaves it to orphans in a session of their own. */
static void share_memory(void) {
    if (is("hider") && fork() != 0) {
        wait(NULL);
        return;
    }
    if (is("hider")) setsid();
    char *volatile block = malloc(40 << 20);
    memset(block, 1, 40 << 20);
    for (int child = 0; child < 3; child++) leave_a_child();
    if (is("hider")) _exit(0);
}

static void answer(long id, long heap, long long take) {
    if (is("windows")) printf("\r\n{\"take\": %lld, \"note\": [1], \"heap\": %ld, \"id\": %ld}\r\n", take, heap, id);
    else printf("{\"id\":%ld,\"heap\":%ld,\"take\":%lld}\n", id, heap, take);
    if (!is("unflushed")) fflush(stdout);
}

static void misbehave(long id, long *heap, long long *take, long held) {
    if (is("illegal")) *take = 0;
    if (is("from-one")) *heap += 1;
    if (is("whole-heap")) *take = held;
    if (is("moody")) *take = held > 2 ? 1 + id % 2 : 1;
    if (is("segfault")) segfault();
    if (is("abort") || (is("leak") && id == 8)) abort();
    if (is("orphan")) leave_a_child();
    if (is("litter") && system("true &") != 0) abort();
    if (is("exit") || is("orphan")) fputs("last words \033[2J<b>\n", stderr), exit(3);
    if (is("close")) close(1);
    if (is("hang") || is("close")) linger();
    if (is("slow") || is("sharer") || is("hider")) usleep(20000);
    if (is("huge")) *take = (1LL << 32) + 1;
    if (is("give-up")) puts("{\"error\":\"lost my table\"}");
    if (is("debug")) puts("thinking...");
    if (is("no-id")) puts("{\"heap\":0,\"take\":1}");
    if (is("repeat")) answer(id, *heap, *take);
    if (is("flood")) for (int line = 0; line < 3000; line++) fprintf(stderr, "%0999d\n", line);
    while (is("endless")) fputs("blah ", stdout);
    while (is("hog")) {
        char *volatile block = malloc(1 << 20);
        memset(block, 1, 1 << 20);
        usleep(500);
    }
}

/* Loses all that arrived together with the first line. */
static char *gulp(char *line, int size) {
    ssize_t length = read(0, line, size - 1);
    if (length <= 0) return NULL;
    line[length] = 0;
    return line;
}

int main(int argc, char **argv) {
    static char line[4096];
    mode = argv[1];
    sign_in();
    if (!fgets(line, sizeof line, stdin)) return 0;
    if (is("broken")) return puts("{\"error\":\"no Q-table\"}"), 0;
    if (is("parity") && !strstr(line, "parity")) return puts("{\"ready\":false,\"reason\":\"only parity\"}"), 0;
    if (is("mute")) linger();
    if (is("sleepy")) usleep(400000);
    if (is("daemon")) leave_a_child();
    if (is("sharer") || is("hider")) share_memory();
    printf("%s{\"ready\":true}\n", is("windows") ? "\xef\xbb\xbf" : "");
    fflush(stdout);
    if (is("deaf")) linger();

    while (is("gulp") ? gulp(line, sizeof line) : fgets(line, sizeof line, stdin)) {
        long id = atol(strchr(line, ':') + 1), heap = 0, held;
        long long take = 1;
        char *next = strstr(line, "stones") ? strstr(line, "stones") + 7 : strchr(line, '[');
        while ((held = strtol(next + 1, &next, 10)) == 0) heap++;
        if (argc < 3 || strstr(line, argv[2])) misbehave(id, &heap, &take, held);
        answer(id, heap, take);
        if (argc == 3 && strstr(line, argv[2]) && is("after-a-nap")) usleep(30000);
        if (argc == 3 && strstr(line, argv[2]) && strncmp(mode, "after", 5) == 0) exit(3);
    }
    if (is("saver")) usleep(700000), fclose(fopen("saved", "w"));
    if (is("daemon")) linger();
    return 0;
}
