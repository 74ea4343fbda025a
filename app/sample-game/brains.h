/* The game's only door to Nerve. */
#ifndef SAMPLE_BRAINS_H
#define SAMPLE_BRAINS_H

#include "game.h"
#include "options.h"

typedef struct Brains Brains;

/* Both arguments must outlive the result. */
Brains* openBrains(Game* game, const Options* options);
void closeBrains(Brains* brains);

/* Gives every actor but the player its intent for this turn. */
void think(Brains* brains);

typedef enum Editor { editorAbsent, editorAttached, editorPausing } Editor;

/* Call it before each turn, and often while waiting. No turn may be taken while the editor is pausing. */
Editor serveEditor(Brains* brains);
/* Null, or else why it failed. */
const char* writeCapture(Brains* brains, const char* path);

#endif
