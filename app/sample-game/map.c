#include "map.h"

#include <stdlib.h>

/* The rows fill their arrays, without a terminating zero, so the whole is one block of tiles. */
/* clang-format off */
const char dungeonMap[mapHeight][mapWidth] = {
    "########################################################",
    "#........####...........#######................#########",
    "#.A......####.....r.....#######...#......#.....###...!.#",
    "#...@................r.........................###.....#",
    "#.B...............................O................g...#",
    "#........####......r....#######...#......#.....###.....#",
    "#........####...........#######................###.....#",
    "###..############..############................#####..##",
    "###..############..##################..#############..##",
    "###..############..##################..#############..##",
    "#.......######........########...........########......#",
    "#.......######..#..#..########..g.....#..########..#.g.#",
    "#..!...............................................g...#",
    "#......................................................#",
    "#.......######..#..#..########..#..r.....########..#.r.#",
    "#.......######.....!..########...........########......#",
    "########################################################",
};
/* clang-format on */

/* The straight ones come first, so that walkers do not zigzag. */
static const Tile directions[8] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {1, -1}, {-1, 1}, {-1, -1}};
enum { longestDetour = 6 };

bool isFloor(Tile tile) {
    return tile.x >= 0 && tile.x < mapWidth && tile.y >= 0 && tile.y < mapHeight && dungeonMap[tile.y][tile.x] != '#';
}

int tilesApart(Tile a, Tile b) {
    const int across = abs(a.x - b.x), down = abs(a.y - b.y);
    return across > down ? across : down;
}

static int rounded(int numerator, int denominator) {
    return (2 * numerator + (numerator < 0 ? -denominator : denominator)) / (2 * denominator);
}

static bool isClear(Tile from, Tile to) {
    const int length = tilesApart(from, to);
    for (int i = 1; i < length; ++i) {
        const Tile tile = {from.x + rounded((to.x - from.x) * i, length),
                           from.y + rounded((to.y - from.y) * i, length)};
        if (!isFloor(tile))
            return false;
    }
    return true;
}

bool inLineOfSight(Tile a, Tile b) {
    return isClear(a, b) || isClear(b, a);
}

static Tile neighbour(Tile tile, int direction) {
    return (Tile){tile.x + directions[direction].x, tile.y + directions[direction].y};
}

static bool isFree(Tile tile, const TileSet* blocked) {
    return isFloor(tile) && !(blocked && blocked->has[tile.y][tile.x]);
}

void measureWalks(Walks* walks, Tile from, const TileSet* blocked) {
    for (int y = 0; y < mapHeight; ++y)
        for (int x = 0; x < mapWidth; ++x)
            walks->to[y][x] = unreachable;
    if (!isFloor(from))
        return;
    Tile queue[mapWidth * mapHeight];
    int count = 0;
    queue[count++] = from;
    walks->to[from.y][from.x] = 0;
    for (int next = 0; next < count; ++next)
        for (int direction = 0; direction < 8; ++direction) {
            const Tile here = queue[next], there = neighbour(here, direction);
            if (isFree(there, blocked) && walks->to[there.y][there.x] == unreachable) {
                walks->to[there.y][there.x] = walks->to[here.y][here.x] + 1;
                queue[count++] = there;
            }
        }
}

/* The free neighbour with the shortest walk, if that is below `limit`. */
static Tile downhill(Tile from, const Walks* walks, const TileSet* blocked, int limit) {
    Tile best = from;
    for (int direction = 0; direction < 8; ++direction) {
        const Tile tile = neighbour(from, direction);
        if (isFree(tile, blocked) && walks->to[tile.y][tile.x] < limit) {
            limit = walks->to[tile.y][tile.x];
            best = tile;
        }
    }
    return best;
}

Tile stepToward(Tile from, Tile goal, const TileSet* blocked) {
    if (!isFloor(goal) || tilesApart(from, goal) == 0)
        return from;
    Walks direct, around;
    measureWalks(&direct, goal, NULL);
    measureWalks(&around, goal, blocked);
    const int length = direct.to[from.y][from.x];
    const Tile step = downhill(from, &around, blocked, length + longestDetour);
    return tilesApart(step, from) > 0 ? step : downhill(from, &direct, blocked, length);
}

Tile stepAway(Tile from, Tile threat, const TileSet* blocked) {
    Walks mine, his;
    measureWalks(&mine, from, blocked);
    measureWalks(&his, threat, NULL);
    Tile refuge = from;
    for (int y = 0; y < mapHeight; ++y)
        for (int x = 0; x < mapWidth; ++x)
            if (mine.to[y][x] < his.to[y][x] && his.to[y][x] > his.to[refuge.y][refuge.x])
                refuge = (Tile){x, y};
    return stepToward(from, refuge, blocked);
}
