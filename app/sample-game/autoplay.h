/* Plays the player's part. */
#ifndef SAMPLE_AUTOPLAY_H
#define SAMPLE_AUTOPLAY_H

#include "game.h"

/* The direction of the nearest monster; or, when he is badly hurt, of the nearest potion. */
Tile chooseMove(const Game* game);

#endif
