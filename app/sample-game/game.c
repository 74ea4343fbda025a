#include "game.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

const Species species[roleCount] = {[rolePlayer] = {'@', "Hero", true, 100, 1, 1, 10, 0.85},
                                    [roleArcher] = {'A', "Ada", true, 30, 1, 6, 5, 0.8},
                                    [roleSpearman] = {'B', "Bram", true, 45, 1, 2, 7, 0.8},
                                    [roleRat] = {'r', "rat", false, 10, 1, 1, 3, 0.6},
                                    [roleGoblin] = {'g', "goblin", false, 22, 0.75, 5, 4, 0.6},
                                    [roleOgre] = {'O', "ogre", false, 160, 0.5, 1, 12, 0.65}};

enum { potionHealing = 30, turnsToHeal = 4 };

void tell(Game* game, const char* format, ...) {
    memmove(game->messages[0], game->messages[1], sizeof game->messages - messageSize);
    char* message = game->messages[keptMessages - 1];
    const int used = snprintf(message, messageSize, "%lld ", (long long)game->turn);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message + used, messageSize - used, format, arguments);
    va_end(arguments);
    ++game->told;
    if (game->printsMessages) {
        puts(message);
        fflush(stdout);
    }
}

/* From 0 up to 1, by SplitMix64: rand() differs between platforms. */
static double roll(Game* game) {
    uint64_t bits = game->dice += 0x9e3779b97f4a7c15U;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111ebU;
    return (double)((bits ^ bits >> 31) >> 11) * 0x1p-53;
}

static void addActor(Game* game, Role role, Tile at) {
    const int slot = game->actorCount++;
    Actor* actor = &game->actors[slot];
    *actor = (Actor){.role = role, .at = at, .health = species[role].health};
    actor->id = species[role].inParty ? (uint64_t)slot : game->nextId++;
    if (species[role].inParty)
        snprintf(actor->name, sizeof actor->name, "%s", species[role].name);
    else
        snprintf(actor->name, sizeof actor->name, "%s %d", species[role].name, ++game->born[role]);
}

/* The party keeps its ids, and comes back whole. */
static void startWave(Game* game) {
    game->actorCount = 0;
    for (Role role = rolePlayer; role < roleCount; ++role)
        for (int y = 0; y < mapHeight; ++y)
            for (int x = 0; x < mapWidth; ++x) {
                game->potions.has[y][x] = dungeonMap[y][x] == '!';
                if (dungeonMap[y][x] == species[role].letter && game->actorCount < maxActors)
                    addActor(game, role, (Tile){x, y});
            }
    ++game->tally.waves;
}

void startGame(Game* game, uint64_t seed, bool endless) {
    *game = (Game){.dice = seed, .endless = endless, .nextId = maxActors};
    startWave(game);
}

Actor* findActor(Game* game, uint64_t id) {
    for (int i = 0; i < game->actorCount; ++i)
        if (game->actors[i].id == id)
            return &game->actors[i];
    return NULL;
}

bool isWon(const Game* game) {
    for (int i = 0; i < game->actorCount; ++i)
        if (game->actors[i].health > 0 && !species[game->actors[i].role].inParty)
            return false;
    return game->actors[playerSlot].health > 0;
}

bool isOver(const Game* game) {
    return game->actors[playerSlot].health == 0 || isWon(game);
}

static TileSet takenTiles(const Game* game) {
    TileSet taken = {0};
    for (int i = 0; i < game->actorCount; ++i)
        if (game->actors[i].health > 0)
            taken.has[game->actors[i].at.y][game->actors[i].at.x] = true;
    return taken;
}

bool isCornered(const Game* game, const Actor* actor, Tile threat) {
    const TileSet taken = takenTiles(game);
    return tilesApart(actor->at, threat) <= 2 && tilesApart(stepAway(actor->at, threat, &taken), actor->at) == 0;
}

static void strike(Game* game, const Actor* attacker, Actor* target) {
    const Species* own = &species[attacker->role];
    if (roll(game) >= own->hitChance) {
        tell(game, "%s misses %s", attacker->name, target->name);
        return;
    }
    tell(game, "%s hits %s for %d", attacker->name, target->name, own->damage);
    target->health = target->health > own->damage ? target->health - own->damage : 0;
    if (target->health == 0) {
        tell(game, "%s dies", target->name);
        ++*(species[target->role].inParty ? &game->tally.deaths : &game->tally.kills);
    }
}

static void heal(Actor* actor, int amount) {
    const int whole = species[actor->role].health;
    actor->health = actor->health + amount < whole ? actor->health + amount : whole;
}

void movePlayer(Game* game, Tile direction) {
    Actor* player = &game->actors[playerSlot];
    const Tile to = {player->at.x + direction.x, player->at.y + direction.y};
    if (!isFloor(to))
        return;
    for (Actor* other = player + 1; other < game->actors + game->actorCount; ++other) {
        if (other->health == 0 || tilesApart(other->at, to) > 0)
            continue;
        if (!species[other->role].inParty) {
            strike(game, player, other);
            return;
        }
        other->at = player->at;
    }
    player->at = to;
    if (game->potions.has[to.y][to.x]) {
        game->potions.has[to.y][to.x] = false;
        heal(player, potionHealing);
        tell(game, "%s drinks a potion", player->name);
    }
}

/* Only a change of mind is news. */
static void announce(Game* game, const Actor* actor, const Actor* target) {
    static const char* const verbs[] = {
        [deedAttack] = "attacks", [deedFlee] = "flees from", [deedBackAway] = "backs away from"};
    const Intent *now = &actor->intent, *before = &actor->lastIntent;
    if (actor->warning > 0) {
        tell(game, "%s shouts a warning", actor->name);
        ++game->tally.warnings;
    }
    if (verbs[now->deed] && target && (now->deed != before->deed || now->target != before->target))
        tell(game, "%s %s %s", actor->name, verbs[now->deed], target->name);
    game->tally.flights += now->deed == deedFlee && before->deed != deedFlee;
}

static void carryOut(Game* game, Actor* actor) {
    const Intent intent = actor->intent;
    Actor* target = findActor(game, intent.target);
    announce(game, actor, target);
    if (intent.deed == deedWait)
        return;
    if (intent.deed == deedAttack && target && target->health > 0 &&
        tilesApart(actor->at, target->at) <= species[actor->role].range && inLineOfSight(actor->at, target->at)) {
        strike(game, actor, target);
        return;
    }
    actor->stride += species[actor->role].speed;
    if (actor->stride < 1)
        return;
    actor->stride -= 1;
    const TileSet taken = takenTiles(game);
    const bool retreats = intent.deed == deedFlee || intent.deed == deedBackAway;
    actor->at = (retreats ? stepAway : stepToward)(actor->at, intent.place, &taken);
}

void finishTurn(Game* game) {
    for (Actor* actor = game->actors; actor < game->actors + game->actorCount; ++actor) {
        if (actor->health > 0)
            carryOut(game, actor);
        if (actor->health > 0 && species[actor->role].inParty && game->turn % turnsToHeal == 0)
            heal(actor, 1);
        actor->lastIntent = actor->intent;
        actor->intent = (Intent){deedWait};
        actor->warning = 0;
    }
    if (isOver(game)) {
        tell(game, isWon(game) ? "the dungeon is cleared" : "the party is beaten");
        if (game->endless) {
            startWave(game);
            tell(game, "wave %d begins", game->tally.waves);
        }
    }
    ++game->turn;
}
