#include "screen.h"

#include <stdio.h>

enum { lampRadius = 9 };

static const char plain[] = "\033[0m", dim[] = "\033[0;90m", red[] = "\033[0;1;31m", green[] = "\033[0;1;32m",
                  yellow[] = "\033[0;1;33m", magenta[] = "\033[0;1;35m", cyan[] = "\033[0;1;36m";

static bool isSeen(const Game* game, Tile tile) {
    for (const Actor* each = game->actors; each < game->actors + game->actorCount; ++each)
        if (species[each->role].inParty && (each->health > 0 || each->role == rolePlayer) &&
            tilesApart(each->at, tile) <= lampRadius && inLineOfSight(each->at, tile))
            return true;
    return false;
}

/* No line reaches a wall that runs alongside it, so a wall is lit by the floor beside it. */
static bool isLit(const Game* game, Tile tile) {
    if (isFloor(tile))
        return isSeen(game, tile);
    for (int y = tile.y - 1; y <= tile.y + 1; ++y)
        for (int x = tile.x - 1; x <= tile.x + 1; ++x)
            if (isFloor((Tile){x, y}) && isSeen(game, (Tile){x, y}))
                return true;
    return false;
}

static const char* colourOf(const Actor* actor) {
    if (actor->health == 0)
        return dim;
    if (!species[actor->role].inParty)
        return red;
    return actor->role == rolePlayer ? cyan : actor->emergency ? yellow : green;
}

static void drawTile(const Game* game, Tile tile, TileSet* explored) {
    const bool lit = isLit(game, tile);
    const char* colour = lit ? plain : dim;
    char letter = isFloor(tile) ? '.' : '#';
    explored->has[tile.y][tile.x] |= lit;
    if (game->potions.has[tile.y][tile.x]) {
        colour = magenta;
        letter = '!';
    }
    for (const Actor* each = game->actors; lit && each < game->actors + game->actorCount; ++each)
        if (tilesApart(each->at, tile) == 0 && (each->health > 0 || letter == '.')) {
            colour = colourOf(each);
            letter = each->health > 0 ? species[each->role].letter : '%';
        }
    printf("%s%c", colour, explored->has[tile.y][tile.x] ? letter : ' ');
}

static void drawPanel(const Game* game) {
    static const char* const deeds[] = {"waits", "walks", "fights", "flees", "retreats"};
    const int column = mapWidth + 2;
    int row = 3, left = 0;
    for (const Actor* each = game->actors; each < game->actors + game->actorCount; ++each) {
        const Species* own = &species[each->role];
        left += !own->inParty && each->health > 0;
        if (row > mapHeight || (!own->inParty && (each->health == 0 || !isSeen(game, each->at))))
            continue;
        const char* deed = each->health == 0 ? "dead" : each->role == rolePlayer ? "" : deeds[each->lastIntent.deed];
        printf("\033[%d;%dH%s%-9s%s%4d %s", row++, column, colourOf(each), each->name, plain, each->health, deed);
        if (own->inParty && each->role != rolePlayer && each->health > 0)
            printf("\033[%d;%dH%s  danger %.2f%s", row++, column, each->emergency ? yellow : dim, each->danger, plain);
    }
    printf("\033[1;%dHturn %lld, %d to kill", column, (long long)game->turn, left);
}

void draw(const Game* game, TileSet* explored, const char* hint) {
    for (int y = 0; y < mapHeight; ++y) {
        printf("\033[%d;1H", y + 1);
        for (int x = 0; x < mapWidth; ++x)
            drawTile(game, (Tile){x, y}, explored);
        printf("%s\033[K", plain);
    }
    drawPanel(game);
    for (int i = 0; i < keptMessages; ++i)
        printf("\033[%d;1H%s\033[K", mapHeight + 1 + i, game->messages[i]);
    printf("\033[%d;1H%s%s%s\033[K", mapHeight + keptMessages + 1, cyan, hint, plain);
    fflush(stdout);
}
