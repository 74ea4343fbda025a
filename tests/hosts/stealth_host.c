/* A real-time 3D game that knows nothing but nerve.h, and runs the guards of the stealth example in building.c.
 *
 *     stealth-host EXPORT [NEXT_EXPORT]
 *
 * With a second export it saves in the middle of the first vault, and goes on under that one with new entity ids.
 * It prints what happens, a line each: the frame, who, and what. tests/core/api/stealth_host_test.cpp reads that.
 */
#include "tests/hosts/building.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { guardCount = 5, thief = guardCount, squad, entityCount, bottle = 999 };
enum { frames = 520, thiefComes = 140, thiefGoes = 260, vaultFrames = 6, pathFrames = 4, mostRequests = 256 };

typedef struct Guard {
    const char* name;
    const char* kind;
    int framesATick;
    NerveVector route[2];

    NerveVector position;
    NerveVector facing;
    int waypoint; /* that it stands at, or is on its way to */
    int goal;
    int landsAt; /* the frame at which its vault ends, or 0 */
    double callRadius;
    bool shooting;
    int openActions;
} Guard;

typedef struct Request {
    NerveEntity asker;
    uint64_t ticket; /* 0 while it is free */
    int readyAt;
} Request;

static Guard guards[guardCount] = {
    {"ada", "guard", 1, {{12, 8, 0}, {0, 8, 0}}},    {"ben", "guard", 2, {{24, 4, 4}, {16, 4, 4}}},
    {"cal", "guard", 3, {{12, 16, 0}, {8, 16, 0}}},  {"dee", "guard", 1, {{12, 12, 4}, {12, 4, 4}}},
    {"eve", "marksman", 2, {{20, 8, 0}, {8, 4, 0}}},
};
static NerveVector thiefAt = {24, 8, -50};
static Request requests[mostRequests];
static int vaults;
static int frame;

static NerveProgram* program;
static NerveWorld* world;
static NerveAgent agents[entityCount];
static NerveEntity firstEntity = 100;

static void require(bool holds, const char* what) {
    if (!holds) {
        fprintf(stderr, "frame %d: %s\n", frame, what);
        exit(1);
    }
}

static void check(NerveStatus status) {
    require(status == NERVE_OK, nerve_status_text(status));
}

static void say(const Guard* guard, const char* what) {
    printf("%d %s %s at %g,%g,%g\n", frame, guard->name, what, guard->position.x, guard->position.y, guard->position.z);
}

static NerveValue member(const char* enumeration, const char* name) {
    NerveValue value;
    check(nerve_find_member(program, enumeration, name, &value));
    return value;
}

static NerveValue vector(NerveVector of) {
    return nerve_vector(of.x, of.y, of.z);
}

static void face(Guard* guard, NerveVector place) {
    const NerveVector toward = {place.x - guard->position.x, place.y - guard->position.y, 0};
    if (toward.x != 0 || toward.y != 0)
        guard->facing = toward;
}

static bool isStanding(const Guard* guard) {
    return apart(guard->position, placeOf(guard->waypoint)) == 0;
}

/* ---- Actions ---- */

static NerveResult moveTo(Guard* guard, const NerveActionCall* call) {
    guard->goal = noWaypoint;
    if (call->phase == NERVE_ABORT)
        return NERVE_SUCCESS;
    const int goal = call->arguments[0].type == NERVE_VECTOR ? waypointNear(call->arguments[0].as.vector) : noWaypoint;
    if (goal == noWaypoint) {
        *call->reason = member("Reason", "no_path");
        return NERVE_FAILURE;
    }
    if (isStanding(guard) && guard->waypoint == goal) {
        say(guard, "arrives");
        return NERVE_SUCCESS;
    }
    const int next = nextOnTheWay(guard->waypoint, goal);
    if (isStanding(guard) && crossesFence(guard->waypoint, next)) {
        *call->reason = member("Reason", "obstacle");
        call->outputs[0] = vector(placeOf(next));
        return NERVE_FAILURE;
    }
    guard->goal = goal;
    return NERVE_RUNNING;
}

static NerveResult vault(Guard* guard, const NerveActionCall* call) {
    if (call->phase == NERVE_START) {
        guard->waypoint = waypointNear(call->arguments[0].as.vector);
        guard->landsAt = frame + vaultFrames;
        ++vaults;
        say(guard, "vaults");
    }
    if (call->phase == NERVE_ABORT)
        say(guard, "is aborted in the air");
    if (frame < guard->landsAt && !call->must_end)
        return NERVE_RUNNING;
    guard->landsAt = 0;
    say(guard, call->phase == NERVE_UPDATE ? "lands" : "winds down");
    return NERVE_SUCCESS;
}

static NerveResult carryOut(Guard* guard, const NerveActionCall* call) {
    const bool starts = call->phase == NERVE_START;
    if (strcmp(call->name, "vault") == 0)
        return vault(guard, call);
    if (strcmp(call->name, "call") == 0) {
        guard->callRadius = call->arguments[1].as.number;
        return NERVE_SUCCESS;
    }
    require(!starts || guard->landsAt == 0, "an action starts in the middle of a vault");
    if (strcmp(call->name, "move_to") == 0)
        return moveTo(guard, call);
    if (strcmp(call->name, "strike") == 0) {
        guard->shooting = call->phase != NERVE_ABORT;
        if (starts)
            say(guard, "shoots");
        return NERVE_RUNNING;
    }
    if (starts && strcmp(call->name, "look_at") == 0) {
        face(guard, call->arguments[0].as.vector);
    } else if (starts && strcmp(call->name, "turn") == 0) {
        const NerveVector turned = {-guard->facing.y, guard->facing.x, 0};
        guard->facing = turned;
    }
    return starts || strcmp(call->name, "hold") == 0 ? NERVE_RUNNING : NERVE_SUCCESS;
}

static NerveResult act(void* user, const NerveActionCall* call) {
    Guard* const guard = (Guard*)user + (call->entity - firstEntity);
    if (call->phase == NERVE_RESUME) {
        printf("%d %s resumes %s\n", frame, guard->name, call->name);
        return NERVE_RUNNING;
    }
    guard->openActions += call->phase == NERVE_START ? 1 : 0;
    const NerveResult result = carryOut(guard, call);
    guard->openActions -= result != NERVE_RUNNING || call->must_end ? 1 : 0;
    require(guard->openActions >= 0, "an action ends twice");
    return result;
}

/* ---- Queries ---- */

static NerveValue lineOfSight(void* user, const NerveQueryCall* call) {
    (void)user;
    return nerve_bool(canSee(call->arguments[0].as.vector, call->arguments[1].as.vector));
}

static Request* findRequest(NerveEntity asker, uint64_t ticket) {
    for (Request* each = requests; each != requests + mostRequests; ++each)
        if (each->ticket == ticket && (ticket == 0 || each->asker == asker))
            return each;
    return NULL;
}

static NerveValue pathLength(void* user, const NerveQueryCall* call) {
    (void)user;
    Request* request = findRequest(call->entity, call->ticket);
    require(!request || call->phase != NERVE_START, "a ticket is used twice");
    if (!request) {
        const Request fresh = {call->entity, call->ticket, frame + pathFrames};
        request = findRequest(0, 0);
        require(request != NULL, "too many paths are asked for");
        *request = fresh;
    }
    if (call->phase != NERVE_ABORT && frame < request->readyAt)
        return nerve_pending();
    request->ticket = 0;
    const int from = waypointNear(call->arguments[0].as.vector);
    const int to = waypointNear(call->arguments[1].as.vector);
    return from == noWaypoint || to == noWaypoint ? nerve_absent() : nerve_number(walkLength(from, to));
}

static NerveValue coverNear(void* user, const NerveQueryCall* call) {
    (void)user;
    for (int i = 0; i < waypoints; ++i)
        if (isBesidePillar(i) && apart(placeOf(i), call->arguments[0].as.vector) <= call->arguments[1].as.number)
            check(nerve_add_place(call, placeOf(i), NULL, 0));
    return nerve_absent();
}

/* ---- The world ---- */

static void load(const char* path) {
    static const char* const actions[] = {"move_to", "vault", "look_at", "turn", "hold", "strike", "call"};
    NerveError error;
    require(nerve_program_load_file(path, &program, &error) == NERVE_OK, error.message);
    check(nerve_world_create(program, NULL, &world));
    for (size_t i = 0; i < sizeof actions / sizeof *actions; ++i)
        check(nerve_bind_action(world, nerve_find_action(program, actions[i]), act, guards));
    check(nerve_bind_query(world, nerve_find_query(program, "line_of_sight"), lineOfSight, NULL));
    check(nerve_bind_query(world, nerve_find_query(program, "path_length"), pathLength, NULL));
    check(nerve_bind_query(world, nerve_find_query(program, "cover_near"), coverNear, NULL));
}

static void set(int who, const char* fact, NerveValue value) {
    check(nerve_set(world, agents[who], nerve_find_fact(program, fact), value));
}

static void create(int who, const char* kind, const char* team) {
    check(nerve_agent_create(world, nerve_find_kind(program, kind), firstEntity + who, &agents[who]));
    set(who, "team", member("Team", team));
}

static void populate(void) {
    for (int i = 0; i < guardCount; ++i) {
        Guard* const guard = &guards[i];
        guard->position = guard->route[1];
        guard->waypoint = waypointNear(guard->position);
        guard->goal = noWaypoint;
        face(guard, guard->route[0]);
        create(i, guard->kind, "guards");
        set(i, "route", nerve_number(2));
        for (uint32_t stop = 0; stop < 2; ++stop)
            check(nerve_set_field(world, agents[i], nerve_find_fact(program, "route.at"), stop,
                                  vector(guard->route[stop])));
    }
    create(thief, "thief", "thieves");
    create(squad, "squad", "guards");
}

static NerveEntity renumber(void* user, NerveEntity saved) {
    (void)user;
    return saved == bottle ? saved : saved + 100;
}

static void report(void* user, const NerveCarried* part) {
    (void)user;
    if (part->how != NERVE_KEPT)
        printf("%d restore %s %s %s\n", frame,
               part->how == NERVE_DEFAULTED ? "defaults"
               : part->how == NERVE_DROPPED ? "drops"
                                            : "restarts",
               part->what, part->name);
}

/* The bodies are the game's own, and stay as they are. Its pathfinder starts empty. */
static void saveAndRestore(const char* path) {
    size_t size = 0;
    nerve_world_save(world, NULL, 0, &size);
    char* const text = malloc(size);
    check(nerve_world_save(world, text, size, &size));
    nerve_world_destroy(world);
    nerve_program_destroy(program);
    memset(requests, 0, sizeof requests);

    load(path);
    firstEntity += 100;
    const NerveRestoreOptions options = {renumber, report, NULL};
    NerveError error;
    require(nerve_world_restore_with(world, text, size, &options, &error) == NERVE_OK, error.message);
    free(text);
    for (int i = 0; i < entityCount; ++i)
        check(nerve_find_agent(world, firstEntity + i, &agents[i]));
}

/* A metre a frame, and a vault in its own time. */
static void move(Guard* guard) {
    if (isStanding(guard) && guard->goal != noWaypoint &&
        !crossesFence(guard->waypoint, nextOnTheWay(guard->waypoint, guard->goal)))
        guard->waypoint = nextOnTheWay(guard->waypoint, guard->goal);
    const NerveVector to = placeOf(guard->waypoint);
    const double left = apart(guard->position, to);
    const double share = guard->landsAt > frame ? 1.0 / (guard->landsAt - frame + 1) : 1 / fmax(left, 1);
    face(guard, to);
    guard->position.x += share * (to.x - guard->position.x);
    guard->position.y += share * (to.y - guard->position.y);
    guard->position.z += share * (to.z - guard->position.z);
    if (share == 1)
        guard->position = to;
}

static void sound(NerveAgent source, NerveVector at, double radius, const char* event) {
    const NerveEntity about = firstEntity + thief;
    const NerveSound made = {source, at, radius, 4, nerve_find_event(program, event), NULL, 0, &about, 1, bottle};
    check(nerve_make_sound(world, &made));
}

static void tellOfTheFrame(void) {
    int shooters = 0;
    for (int i = 0; i < guardCount; ++i) {
        NerveValue checked;
        check(nerve_get(world, agents[i], nerve_find_fact(program, "checked_at"), &checked));
        if (checked.type == NERVE_NUMBER && checked.as.number == frame)
            say(&guards[i], "checks");
        shooters += guards[i].shooting ? 1 : 0;
    }
    if (shooters > 0)
        printf("%d shooters %d\n", frame, shooters);
    NerveClaim claims[4 * guardCount];
    size_t count = 0;
    check(nerve_claims(world, claims, sizeof claims / sizeof *claims, &count));
    for (size_t i = 0; i < count; ++i)
        printf("%d %s holds %s\n", frame, guards[claims[i].holder - firstEntity].name, claims[i].node);
}

static void play(void) {
    for (int i = 0; i < guardCount; ++i) {
        move(&guards[i]);
        set(i, "position", vector(guards[i].position));
        set(i, "facing", vector(guards[i].facing));
    }
    if (frame == thiefComes || frame == thiefGoes)
        thiefAt.z = frame == thiefComes ? 0 : -50;
    set(thief, "position", vector(thiefAt));
    if (vaults == 2 && guards[0].landsAt == frame + vaultFrames / 2) {
        const NerveAgent nobody = {0, 0};
        const NerveVector upstairs = {20, 12, 4};
        sound(nobody, upstairs, 40, "crash");
    }

    if (frame % 2 == 0)
        check(nerve_tick_team(world, agents[squad], frame));
    check(nerve_begin(world, frame));
    for (int i = 0; i < guardCount; ++i)
        if (frame % guards[i].framesATick == 0)
            check(nerve_tick(world, agents[i], NULL));
    check(nerve_end(world));

    for (int i = 0; i < guardCount; ++i) {
        if (guards[i].callRadius > 0)
            sound(agents[i], guards[i].position, guards[i].callRadius, "alarm");
        guards[i].callRadius = 0;
    }
    tellOfTheFrame();
}

int main(int argc, char** argv) {
    require(argc == 2 || argc == 3, "usage: stealth-host EXPORT [NEXT_EXPORT]");
    planRoutes();
    load(argv[1]);
    populate();
    for (frame = 0; frame < frames; ++frame) {
        play();
        if (argc == 3 && vaults == 1 && guards[0].landsAt == frame + vaultFrames / 2)
            saveAndRestore(argv[2]);
    }
    for (int i = 0; i < entityCount; ++i)
        check(nerve_agent_destroy(world, agents[i]));
    for (int i = 0; i < guardCount; ++i)
        require(guards[i].openActions == 0, "an action never ended");
    for (int i = 0; i < mostRequests; ++i)
        require(requests[i].ticket == 0, "a path was neither taken nor withdrawn");
    nerve_world_destroy(world);
    nerve_program_destroy(program);
    return 0;
}
