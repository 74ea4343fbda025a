/* Draws the game on a terminal of 80 by 24. */
#ifndef SAMPLE_SCREEN_H
#define SAMPLE_SCREEN_H

#include "game.h"

/* Shows what the party sees, and adds that to `explored`. `hint` is the last line. */
void draw(const Game* game, TileSet* explored, const char* hint);

#endif
