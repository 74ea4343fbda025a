/* The dungeon's ground: walls, sight and paths. A diagonal step counts as one. */
#ifndef SAMPLE_MAP_H
#define SAMPLE_MAP_H

#include <stdbool.h>

enum { mapWidth = 56, mapHeight = 17, unreachable = 9999 };

typedef struct Tile {
    int x, y;
} Tile;

/* '#' is a wall. Any other letter is floor, and marks what starts there. */
extern const char dungeonMap[mapHeight][mapWidth];

bool isFloor(Tile tile);
int tilesApart(Tile a, Tile b);
/* The same from either end. */
bool inLineOfSight(Tile a, Tile b);

typedef struct TileSet {
    bool has[mapHeight][mapWidth];
} TileSet;

/* The length of the shortest walk from one tile to each of the others. */
typedef struct Walks {
    int to[mapHeight][mapWidth];
} Walks;

/* `blocked` may be null. */
void measureWalks(Walks* walks, Tile from, const TileSet* blocked);
/* Round what is blocked if that is no long way, else up to it. Gives `from` if no step helps. */
Tile stepToward(Tile from, Tile goal, const TileSet* blocked);
/* Toward the tile furthest from the threat among those that `from` reaches first. Gives `from` if that is it. */
Tile stepAway(Tile from, Tile threat, const TileSet* blocked);

#endif
