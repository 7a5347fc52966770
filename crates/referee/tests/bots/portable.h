/* What the test bots need of POSIX, on Windows too. */
#ifdef _WIN32
#include <windows.h>
#define pause() Sleep(INFINITE)
#define segfault() (*(volatile int *)0 = 0)
/* The modes that need a second process are tested only on Unix. */
#define fork() (abort(), 0)
#define setsid() abort()
#define wait(status) abort()
#else
#include <sys/wait.h>
#define segfault() raise(SIGSEGV)
#endif
