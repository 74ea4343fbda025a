#include "autoplay.h"

#include <stddef.h>

static bool findNearest(Tile from, const TileSet* among, Tile* nearest) {
    Walks walks;
    measureWalks(&walks, from, NULL);
    int shortest = unreachable;
    for (int y = 0; y < mapHeight; ++y)
        for (int x = 0; x < mapWidth; ++x)
            if (among->has[y][x] && walks.to[y][x] < shortest) {
                shortest = walks.to[y][x];
                *nearest = (Tile){x, y};
            }
    return shortest < unreachable;
}

Tile chooseMove(const Game* game) {
    const Actor* player = &game->actors[playerSlot];
    TileSet monsters = {0};
    for (const Actor* each = game->actors; each < game->actors + game->actorCount; ++each)
        if (each->health > 0 && !species[each->role].inParty)
            monsters.has[each->at.y][each->at.x] = true;
    Tile goal = player->at;
    const bool isHurt = player->health * 3 < species[rolePlayer].health;
    if (!isHurt || !findNearest(player->at, &game->potions, &goal))
        findNearest(player->at, &monsters, &goal);
    /* Nobody is in his way: he attacks a monster, and changes places with a companion. */
    const Tile step = stepToward(player->at, goal, NULL);
    return (Tile){step.x - player->at.x, step.y - player->at.y};
}
