/* All that touches Nerve: facts go in, the brains tick, and their actions come out as intents. */
#include "brains.h"

#include "dungeon.h"        /* generated: the project's names */
#include "dungeon_export.h" /* generated: the export's bytes */
#include "terminal.h"

#include <nerve_link.h>

#include <stdlib.h>

struct Brains {
    Game* game;
    const Options* options;
    NerveProgram* program;
    NerveWorld* world;
    NerveLink* link; /* null unless there is an editor to look for, or a capture to keep */
    NerveError error;
    NerveAgent agents[maxActors]; /* by the actors' slots */
    /* These belong to the program, so they are found anew after a reload. */
    NerveFact position, alive, health, destination;
    NerveWatch *danger, *emergency;
};

static void check(NerveStatus status, const char* what) {
    if (status != NERVE_OK)
        fail("%s: %s", what, nerve_status_text(status));
}

static NerveValue valueOf(Tile tile) {
    return nerve_vector(tile.x, tile.y, 0);
}

/* A brain can compute any place, so check it. */
static bool toTile(NerveValue value, Tile* tile) {
    const NerveVector at = value.as.vector;
    if (value.type != NERVE_VECTOR || at.x < 0 || at.x > mapWidth - 1 || at.y < 0 || at.y > mapHeight - 1)
        return false;
    *tile = (Tile){(int)(at.x + 0.5), (int)(at.y + 0.5)};
    return true;
}

/* ---- Actions and queries ---- */

/* Only a start and an update have arguments. An intent lasts one turn, so an abort has nothing to undo, and the
 * actions below just give up. */
static NerveValue argument(const NerveActionCall* call, size_t index) {
    return index < call->argument_count ? call->arguments[index] : nerve_absent();
}

/* An actor goes by what it believes, and not by where its target really is. */
static NerveResult aim(Brains* brains, const NerveActionCall* call, Deed deed, NerveValue target) {
    Actor* actor = findActor(brains->game, call->entity);
    NerveValue believed;
    Tile place;
    if (target.type != NERVE_ENTITY ||
        nerve_prop_get(brains->world, call->agent, target.as.entity, brains->position, 0, &believed) != NERVE_OK ||
        !toTile(believed, &place) || (deed != deedAttack && isCornered(brains->game, actor, place)))
        return NERVE_FAILURE;
    actor->intent = (Intent){deed, place, target.as.entity};
    return NERVE_RUNNING;
}

static NerveResult attack(void* brains, const NerveActionCall* call) {
    return aim(brains, call, deedAttack, argument(call, DUNGEON_ACTION_ATTACK_ARGUMENT_TARGET));
}

static NerveResult flee(void* brains, const NerveActionCall* call) {
    return aim(brains, call, deedFlee, argument(call, DUNGEON_ACTION_FLEE_ARGUMENT_FROM));
}

static NerveResult backAway(void* brains, const NerveActionCall* call) {
    return aim(brains, call, deedBackAway, argument(call, DUNGEON_ACTION_BACK_AWAY_ARGUMENT_FROM));
}

static NerveResult moveTo(void* game, const NerveActionCall* call) {
    Tile place;
    if (!toTile(argument(call, DUNGEON_ACTION_MOVE_TO_ARGUMENT_PLACE), &place))
        return NERVE_FAILURE;
    Actor* actor = findActor(game, call->entity);
    if (tilesApart(actor->at, place) == 0)
        return NERVE_SUCCESS;
    actor->intent = (Intent){deedWalk, place};
    return NERVE_RUNNING;
}

/* It succeeds at once, so the tree goes on to its next action in the same turn. */
static NerveResult warn(void* game, const NerveActionCall* call) {
    const NerveValue radius = argument(call, DUNGEON_ACTION_WARN_ARGUMENT_RADIUS);
    if (radius.type != NERVE_NUMBER)
        return NERVE_FAILURE;
    findActor(game, call->entity)->warning = radius.as.number;
    return NERVE_SUCCESS;
}

static NerveResult standStill(void* user, const NerveActionCall* call) {
    (void)user;
    (void)call;
    return NERVE_RUNNING;
}

static NerveValue lineOfSight(void* user, const NerveQueryCall* call) {
    (void)user;
    Tile from, to;
    return nerve_bool(toTile(call->arguments[0], &from) && toTile(call->arguments[1], &to) && inLineOfSight(from, to));
}

/* ---- Once ---- */

static void bind(Brains* brains, const char* name, NerveActionFn function, void* user) {
    check(nerve_bind_action(brains->world, nerve_find_action(brains->program, name), function, user), name);
}

/* Only the names that the game uses are looked up, so a designer may remove any other while it runs. */
static void findHandles(Brains* brains) {
    brains->position = nerve_find_fact(brains->program, DUNGEON_ATTRIBUTE_POSITION);
    brains->alive = nerve_find_fact(brains->program, DUNGEON_ATTRIBUTE_ALIVE);
    brains->health = nerve_find_fact(brains->program, DUNGEON_ATTRIBUTE_HEALTH);
    brains->destination = nerve_find_fact(brains->program, DUNGEON_ATTRIBUTE_DESTINATION);
    /* These are only shown, so the game can do without them. */
    brains->danger = brains->emergency = NULL;
    nerve_watch_create(brains->program, "threat.danger", NULL, &brains->danger, NULL);
    nerve_watch_create(brains->program, "threat.emergency", NULL, &brains->emergency, NULL);
}

static void dropProgram(Brains* brains) {
    nerve_watch_destroy(brains->danger);
    nerve_watch_destroy(brains->emergency);
    nerve_program_destroy(brains->program);
}

/* The editor has saved an edit. Agents and callbacks have already moved to it. */
static void reloaded(void* user, NerveProgram* program) {
    Brains* brains = user;
    dropProgram(brains);
    brains->program = program;
    findHandles(brains);
    tell(brains->game, "link reloaded");
}

static void openLink(Brains* brains, const Options* options) {
    const NerveLinkConfig config = {.size = sizeof config,
                                    .capture = options->capture != NULL,
                                    .keep_time = options->keep,
                                    .reloaded = reloaded,
                                    .user = brains};
    const NerveLinkMap map = {.width = mapWidth, .height = mapHeight, .tiles = (const char*)dungeonMap};
    check(nerve_link_create(brains->world, &config, &brains->link), "the link");
    check(nerve_link_map(brains->link, &map), "the map");
    if (options->link)
        check(nerve_link_connect(brains->link, options->port), "--link");
}

Brains* openBrains(Game* game, const Options* options) {
    Brains* brains = malloc(sizeof *brains);
    if (!brains)
        fail("out of memory");
    *brains = (Brains){.game = game, .options = options};
    const NerveStatus loaded =
        options->brains ? nerve_program_load_file(options->brains, &brains->program, &brains->error)
                        : nerve_program_load(dungeonExport, sizeof dungeonExport, &brains->program, &brains->error);
    if (loaded != NERVE_OK)
        fail("%s", brains->error.message);
    findHandles(brains);
    for (const Setting* each = options->settings; each < options->settings + options->settingCount; ++each)
        if (nerve_find_fact(brains->program, each->name).id == 0)
            fail("the brains have no parameter '%s'", each->name);

    const NerveWorldConfig config = {.size = sizeof config, .distance = NERVE_DISTANCE_TILE, .seed = options->seed};
    check(nerve_world_create(brains->program, &config, &brains->world), "the world");
    bind(brains, DUNGEON_ACTION_ATTACK, attack, brains);
    bind(brains, DUNGEON_ACTION_FLEE, flee, brains);
    bind(brains, DUNGEON_ACTION_BACK_AWAY, backAway, brains);
    bind(brains, DUNGEON_ACTION_MOVE_TO, moveTo, game);
    bind(brains, DUNGEON_ACTION_WARN, warn, game);
    bind(brains, DUNGEON_ACTION_WAIT, standStill, NULL);
    const NerveQuery sight = nerve_find_query(brains->program, DUNGEON_QUERY_LINE_OF_SIGHT);
    check(nerve_bind_query(brains->world, sight, lineOfSight, NULL), "sight");
    if (options->link || options->capture)
        openLink(brains, options);
    return brains;
}

void closeBrains(Brains* brains) {
    nerve_link_destroy(brains->link);
    nerve_world_destroy(brains->world);
    dropProgram(brains);
    free(brains);
}

/* ---- For each new actor: what never changes. That is rare, so it goes by name. ---- */

static void set(Brains* brains, NerveAgent agent, const char* name, NerveValue value) {
    check(nerve_set(brains->world, agent, nerve_find_fact(brains->program, name), value), name);
}

static void setWeapon(Brains* brains, NerveAgent agent, const char* field, double value) {
    check(nerve_set_field(brains->world, agent, nerve_find_fact(brains->program, field), 0, nerve_number(value)),
          field);
}

static NerveAgent createAgent(Brains* brains, const Actor* actor) {
    static const char* const kinds[roleCount] = {
        [rolePlayer] = DUNGEON_KIND_PLAYER, [roleArcher] = DUNGEON_KIND_ARCHER, [roleSpearman] = DUNGEON_KIND_SPEARMAN,
        [roleRat] = DUNGEON_KIND_RAT,       [roleGoblin] = DUNGEON_KIND_GOBLIN, [roleOgre] = DUNGEON_KIND_OGRE};
    const Species* own = &species[actor->role];
    const char* kind = kinds[actor->role];
    const char* side = own->inParty ? DUNGEON_MEMBER_TEAM_PARTY : DUNGEON_MEMBER_TEAM_MONSTERS;
    NerveAgent agent;
    NerveValue team;
    check(nerve_agent_create(brains->world, nerve_find_kind(brains->program, kind), actor->id, &agent), kind);
    check(nerve_find_member(brains->program, "Team", side, &team), side);
    set(brains, agent, DUNGEON_ATTRIBUTE_TEAM, team);
    set(brains, agent, DUNGEON_ATTRIBUTE_MAX_HEALTH, nerve_number(own->health));
    set(brains, agent, DUNGEON_ATTRIBUTE_SPEED, nerve_number(own->speed));
    set(brains, agent, DUNGEON_ATTRIBUTE_WEAPONS, nerve_number(1)); /* a table's value is its number of rows */
    setWeapon(brains, agent, DUNGEON_ATTRIBUTE_WEAPONS_RANGE, own->range);
    setWeapon(brains, agent, DUNGEON_ATTRIBUTE_WEAPONS_DAMAGE, own->damage);
    setWeapon(brains, agent, DUNGEON_ATTRIBUTE_WEAPONS_HIT_CHANCE, own->hitChance);
    for (int i = 0; i < brains->options->settingCount; ++i) {
        const Setting each = brains->options->settings[i];
        set(brains, agent, each.name, each.isBool ? nerve_bool(each.value != 0) : nerve_number(each.value));
    }
    if (brains->link)
        check(nerve_link_name(brains->link, actor->id, actor->name), actor->name);
    return agent;
}

/* ---- Each turn ---- */

static void report(Brains* brains, const Actor* actor, NerveAgent* agent) {
    NerveWorld* world = brains->world;
    if (nerve_find_agent(world, actor->id, &(NerveAgent){0}) != NERVE_OK) {
        nerve_agent_destroy(world, *agent); /* whoever had this slot in the last wave, if anyone */
        *agent = createAgent(brains, actor);
    }
    check(nerve_set(world, *agent, brains->position, valueOf(actor->at)), "position");
    check(nerve_set(world, *agent, brains->alive, nerve_bool(actor->health > 0)), "alive");
    check(nerve_set_number(world, *agent, brains->health, actor->health), "health");
    if (species[actor->role].inParty)
        check(nerve_set(world, *agent, brains->destination, valueOf(brains->game->actors[playerSlot].at)),
              "destination");
}

/* Friends in earshot learn what the actor knows of its enemies. */
static void shout(Brains* brains, const Actor* actor, NerveAgent agent) {
    NerveProp props[maxActors];
    NerveEntity enemies[maxActors];
    NerveSound sound = {
        .source = agent, .position = valueOf(actor->at).as.vector, .radius = actor->warning, .about = enemies};
    size_t count = 0;
    check(nerve_props(brains->world, agent, props, maxActors, &count), "props");
    for (size_t i = 0; i < count && i < maxActors; ++i)
        if (props[i].faction == NERVE_ENEMY)
            enemies[sound.about_count++] = props[i].entity;
    check(nerve_make_sound(brains->world, &sound), "the warning");
}

static NerveValue watched(Brains* brains, NerveAgent agent, const NerveWatch* watch) {
    NerveValue value;
    return nerve_watch_read(brains->world, agent, watch, &value, 1, NULL) == NERVE_OK ? value : nerve_absent();
}

void think(Brains* brains) {
    Game* game = brains->game;
    for (int slot = 0; slot < game->actorCount; ++slot)
        report(brains, &game->actors[slot], &brains->agents[slot]);

    /* The player is only there to be seen. The dead are ticked too, which ends their actions. */
    check(nerve_begin(brains->world, game->turn), "begin");
    for (int slot = playerSlot + 1; slot < game->actorCount; ++slot)
        check(nerve_tick(brains->world, brains->agents[slot], NULL), "tick");
    check(nerve_end(brains->world), "end");

    for (int slot = playerSlot + 1; slot < game->actorCount; ++slot) {
        Actor* actor = &game->actors[slot];
        const NerveValue danger = watched(brains, brains->agents[slot], brains->danger);
        const NerveValue emergency = watched(brains, brains->agents[slot], brains->emergency);
        actor->danger = danger.type == NERVE_NUMBER ? danger.as.number : 0;
        actor->emergency = emergency.type == NERVE_BOOL && emergency.as.boolean;
        if (actor->warning > 0)
            shout(brains, actor, brains->agents[slot]);
    }
}

/* ---- The editor ---- */

Editor serveEditor(Brains* brains) {
    const NerveLinkState state = nerve_link_update(brains->link);
    return state == NERVE_LINK_PAUSED ? editorPausing : state == NERVE_LINK_ATTACHED ? editorAttached : editorAbsent;
}

const char* writeCapture(Brains* brains, const char* path) {
    return nerve_link_write_capture(brains->link, path, &brains->error) == NERVE_OK ? NULL : brains->error.message;
}
