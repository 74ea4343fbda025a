#define _POSIX_C_SOURCE 200809L

#include "terminal.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <termios.h>
#include <unistd.h>

static struct termios found;
static bool hasModes; /* keys may come from a pipe */
static volatile sig_atomic_t isOpen, askedToStop, needsRedraw;

/* Signal handlers call these three, so they avoid stdio. */
static void send(const char* text) {
    if (write(STDOUT_FILENO, text, strlen(text)) < 0)
        askedToStop = 1;
}

static void enter(void) {
    struct termios raw = found;
    raw.c_lflag &= ~(tcflag_t)(ICANON | ECHO);
    raw.c_cc[VMIN] = 1;
    raw.c_cc[VTIME] = 0;
    if (hasModes)
        tcsetattr(STDIN_FILENO, TCSANOW, &raw);
    send("\033[?1049h\033[?25l\033[?7l"); /* the alternate screen, no cursor, no wrapping */
}

static void leave(void) {
    send("\033[0m\033[?7h\033[?25h\033[?1049l");
    if (hasModes)
        tcsetattr(STDIN_FILENO, TCSANOW, &found);
}

static void handle(int number, void (*handler)(int)) {
    struct sigaction action = {0};
    action.sa_handler = handler;
    action.sa_flags = SA_NODEFER | SA_RESTART;
    sigaction(number, &action, NULL);
}

static void askToStop(int number) {
    (void)number;
    askedToStop = 1;
}

static void askToRedraw(int number) {
    (void)number;
    needsRedraw = 1;
}

/* Lets the signal do what it would have done. Only Ctrl+Z comes back from that. */
static void stepAside(int number) {
    const int error = errno;
    if (isOpen)
        leave();
    handle(number, SIG_DFL);
    raise(number);
    handle(number, stepAside);
    if (isOpen)
        enter();
    needsRedraw = 1;
    errno = error;
}

void catchStopSignals(void) {
    handle(SIGINT, askToStop);
    handle(SIGTERM, askToStop);
    handle(SIGHUP, askToStop);
    handle(SIGPIPE, askToStop);
}

bool isAskedToStop(void) {
    return askedToStop;
}

void openTerminal(void) {
    static const int others[] = {SIGTSTP, SIGQUIT, SIGABRT, SIGSEGV, SIGBUS, SIGFPE, SIGILL};
    hasModes = tcgetattr(STDIN_FILENO, &found) == 0;
    for (size_t i = 0; i < sizeof others / sizeof others[0]; ++i)
        handle(others[i], stepAside);
#ifdef SIGWINCH
    handle(SIGWINCH, askToRedraw);
#endif
    handle(SIGCONT, askToRedraw);
    isOpen = 1;
    enter();
}

void closeTerminal(void) {
    fflush(stdout);
    if (isOpen)
        leave();
    isOpen = 0;
}

static int readByte(int milliseconds) {
    struct pollfd input = {.fd = STDIN_FILENO, .events = POLLIN};
    unsigned char byte = 0;
    if (poll(&input, 1, milliseconds) <= 0)
        return keyNone;
    return read(STDIN_FILENO, &byte, 1) == 1 ? byte : keyEnd;
}

int readKey(int milliseconds) {
    enum { escape = 27, gap = 20 };
    if (needsRedraw) {
        needsRedraw = 0;
        return keyRedraw;
    }
    int key = readByte(milliseconds);
    if (key != escape)
        return key;
    key = readByte(gap);
    if (key != '[' && key != 'O')
        return key;
    /* The digits of a longer sequence must not be taken for steps. */
    do
        key = readByte(gap);
    while (key >= ' ' && key < '@');
    return key >= 'A' && key <= 'D' ? keyUp + (key - 'A') : keyNone;
}

void sleepFor(int milliseconds) {
    poll(NULL, 0, milliseconds);
}

void fail(const char* format, ...) {
    closeTerminal();
    va_list arguments;
    va_start(arguments, format);
    fputs("error: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    exit(1);
}
