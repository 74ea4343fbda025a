/* The command line. */
#ifndef SAMPLE_OPTIONS_H
#define SAMPLE_OPTIONS_H

#include <stdbool.h>
#include <stdint.h>

enum { maxSettings = 32 };

typedef struct Setting {
    const char* name;
    bool isBool;
    double value;
} Setting;

typedef struct Options {
    uint64_t seed;
    const char* brains; /* null for those that are built in */
    Setting settings[maxSettings];
    int settingCount;
    bool automatic, json, endless;
    int64_t turns; /* -1 for no limit */
    int delay;     /* in milliseconds */
    bool link, wait;
    uint16_t port;       /* 0 for the editor's usual one */
    const char* capture; /* may be null */
    int64_t keep;        /* in turns; 0 for all */
} Options;

/* Ends the program after --help, or with the status 2 after a mistake. The result points into `argv`. */
Options readOptions(int argc, char** argv);

#endif
