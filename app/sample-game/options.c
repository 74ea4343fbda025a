#include "options.h"

#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char usage[] = "usage: nerve-sample-game [OPTIONS]\n"
                            "A small roguelike whose companions and monsters think with Nerve.\n\n"
                            "  --seed N          of the dice and the brains; 1 by default\n"
                            "  --brains EXPORT   another export of dungeon.nerve.json\n"
                            "  --set NAME=VALUE  gives everyone's parameter a number, true or false\n"
                            "  --auto            the player plays himself; prints a line for each thing that happens\n"
                            "  --json            as --auto, but prints only the metrics at the end\n"
                            "  --turns N         stops after so many turns\n"
                            "  --endless         starts a new wave whenever one side has won\n"
                            "  --delay MS        waits between turns\n"
                            "  --link [PORT]     connects to the editor\n"
                            "  --wait            with --link: takes no turn before an editor is attached\n"
                            "  --capture FILE    writes a capture at the end, and on the key c\n"
                            "  --keep N          with --capture: only the last N turns\n";

static void refuse(const char* option, const char* reason) {
    fprintf(stderr, "error: %s %s; see --help\n", option, reason);
    exit(2);
}

/* `*at` is the option, and moves on to its value. */
static char* textAfter(char*** at) {
    if (!(*at)[1])
        refuse(**at, "needs a value");
    return *++*at;
}

static uint64_t numberAfter(char*** at, uint64_t lowest, uint64_t highest) {
    const char* option = **at;
    const char* text = textAfter(at);
    char* end = NULL;
    errno = 0;
    const unsigned long long number = strtoull(text, &end, 10);
    if (!isdigit((unsigned char)*text) || *end || errno || number < lowest || number > highest) {
        char reason[80];
        snprintf(reason, sizeof reason, "needs a whole number from %llu to %llu", (unsigned long long)lowest,
                 (unsigned long long)highest);
        refuse(option, reason);
    }
    return number;
}

static void addSetting(Options* options, char* text) {
    char* value = strchr(text, '=');
    if (!value || value == text)
        refuse("--set", "needs NAME=VALUE");
    if (options->settingCount == maxSettings)
        refuse("--set", "is given too often");
    *value++ = '\0';
    Setting setting = {text, !strcmp(value, "true") || !strcmp(value, "false"), *value == 't'};
    if (!setting.isBool) {
        char* end = NULL;
        setting.value = strtod(value, &end);
        if (end == value || *end || !isfinite(setting.value))
            refuse("--set", "needs a number, true or false as its value");
    }
    options->settings[options->settingCount++] = setting;
}

Options readOptions(int argc, char** argv) {
    Options options = {.seed = 1, .turns = -1};
    for (char** at = argv + 1; at < argv + argc; ++at) {
        if (!strcmp(*at, "--seed"))
            options.seed = numberAfter(&at, 0, UINT64_MAX);
        else if (!strcmp(*at, "--brains"))
            options.brains = textAfter(&at);
        else if (!strcmp(*at, "--set"))
            addSetting(&options, textAfter(&at));
        else if (!strcmp(*at, "--auto"))
            options.automatic = true;
        else if (!strcmp(*at, "--json"))
            options.automatic = options.json = true;
        else if (!strcmp(*at, "--turns"))
            options.turns = (int64_t)numberAfter(&at, 0, INT32_MAX);
        else if (!strcmp(*at, "--endless"))
            options.endless = true;
        else if (!strcmp(*at, "--delay"))
            options.delay = (int)numberAfter(&at, 0, 60000);
        else if (!strcmp(*at, "--link")) {
            options.link = true;
            if (at[1] && at[1][0] != '-')
                options.port = (uint16_t)numberAfter(&at, 1, UINT16_MAX);
        } else if (!strcmp(*at, "--wait"))
            options.wait = true;
        else if (!strcmp(*at, "--capture"))
            options.capture = textAfter(&at);
        else if (!strcmp(*at, "--keep"))
            options.keep = (int64_t)numberAfter(&at, 1, INT32_MAX);
        else if (!strcmp(*at, "--help") || !strcmp(*at, "-h")) {
            fputs(usage, stdout);
            exit(0);
        } else
            refuse(*at, "is no option");
    }
    if (options.wait && !options.link)
        refuse("--wait", "needs --link");
    if (options.keep && !options.capture)
        refuse("--keep", "needs --capture");
    return options;
}
