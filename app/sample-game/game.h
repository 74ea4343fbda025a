/* The game's state and rules. It knows nothing of Nerve: each actor has an intent, and the rules carry it out. */
#ifndef SAMPLE_GAME_H
#define SAMPLE_GAME_H

#include "map.h"

#include <stdint.h>

enum { maxActors = 16, playerSlot = 0, keptMessages = 6, messageSize = 80 };

typedef enum Role { rolePlayer, roleArcher, roleSpearman, roleRat, roleGoblin, roleOgre, roleCount } Role;

typedef struct Species {
    char letter;
    const char* name;
    bool inParty;
    int health;
    double speed; /* steps a turn, up to 1 */
    int range, damage;
    double hitChance;
} Species;

extern const Species species[roleCount];

typedef enum Deed { deedWait, deedWalk, deedAttack, deedFlee, deedBackAway } Deed;

typedef struct Intent {
    Deed deed;
    Tile place;      /* where to go, or where the target is believed to be */
    uint64_t target; /* an actor's id */
} Intent;

typedef struct Actor {
    uint64_t id; /* never used again, so that a monster of the next wave is someone else */
    Role role;
    char name[24];
    Tile at;
    int health;
    double stride; /* the part of a step that it has saved up */
    Intent intent, lastIntent;
    double warning; /* the radius of this turn's shout, or 0 */
    double danger;  /* as a companion judges it */
    bool emergency;
} Actor;

typedef struct Tally {
    int deaths, kills, flights, warnings, waves;
} Tally;

typedef struct Game {
    Actor actors[maxActors];
    int actorCount;
    TileSet potions;
    int64_t turn;
    uint64_t dice;
    uint64_t nextId;
    int born[roleCount];
    bool endless;
    Tally tally;
    bool printsMessages;
    unsigned told;                            /* how many messages there have been */
    char messages[keptMessages][messageSize]; /* the latest last */
} Game;

void startGame(Game* game, uint64_t seed, bool endless);
/* The player's half of a turn: a step, an attack or a change of places. With no direction he waits. */
void movePlayer(Game* game, Tile direction);
/* The other half: carries out the intents of all the others. */
void finishTurn(Game* game);
bool isWon(const Game* game);
bool isOver(const Game* game);

/* Null if there is none. */
Actor* findActor(Game* game, uint64_t id);
/* No step takes it further from the threat, which is close. */
bool isCornered(const Game* game, const Actor* actor, Tile threat);
/* Adds a message, formatted as by printf. */
void tell(Game* game, const char* format, ...);

#endif
