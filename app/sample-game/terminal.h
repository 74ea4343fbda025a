/* Keys, waiting and signals, on POSIX. However the program ends, the terminal is left as it was found. */
#ifndef SAMPLE_TERMINAL_H
#define SAMPLE_TERMINAL_H

#include <stdbool.h>

enum { keyNone = 0, keyEnd = 256, keyRedraw, keyUp, keyDown, keyRight, keyLeft };

/* From now on Ctrl+C, a hang-up and SIGTERM only ask the game to stop, so that it can write its capture. */
void catchStopSignals(void);
bool isAskedToStop(void);

/* Takes single keys without an echo, and switches to the alternate screen. */
void openTerminal(void);
void closeTerminal(void);
/* A letter, an arrow, keyEnd once there is no more input, or keyNone if the time has run out. */
int readKey(int milliseconds);
void sleepFor(int milliseconds);

/* Prints the reason as printf would, and ends the program with the status 1. */
void fail(const char* format, ...);

#endif
