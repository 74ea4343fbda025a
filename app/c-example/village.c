/* A turn-based game of one day on open ground, with the export of the village example. It prints each new thing that
 * someone turns to. Walking and blows are its own; meals, crafts and trade are still played by their stand-ins.
 *
 *   nerve export resources/examples/village.nerve.json --format runtime -o village.runtime.json
 *   nerve-c-village village.runtime.json
 */
#include <nerve.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { ticksAnHour = 15, dawn = 6, blow = 10, mostEvents = 16 };

typedef struct Character {
    const char* name;
    const char* kind;
    const char* team;
    int entersAt;
    double home[2], workplace[2];
    NerveAgent agent;
    uint32_t lastNode; /* of its latest deed */
} Character;

/* A character's index is its entity. */
static Character characters[] = {
    {.name = "farmer", .kind = "farmer", .team = "town", .home = {3, 3}, .workplace = {19, 4}},
    {.name = "baker", .kind = "baker", .team = "town", .home = {12, 3}, .workplace = {15, 4}},
    {.name = "smith", .kind = "smith", .team = "town", .home = {3, 16}, .workplace = {6, 15}},
    {.name = "guard1", .kind = "guard", .team = "town", .home = {12, 16}, .workplace = {22, 8}},
    {.name = "guard2", .kind = "guard", .team = "town", .home = {16, 16}, .workplace = {22, 10}},
    {.name = "warlord", .kind = "warlord", .team = "raiders", .home = {29, 9}, .entersAt = 11 * ticksAnHour}};
enum { characterCount = sizeof characters / sizeof characters[0] };

static NerveProgram* program;
static NerveWorld* world;

static void check(NerveStatus status) {
    if (status != NERVE_OK) {
        fprintf(stderr, "error: %s\n", nerve_status_text(status));
        exit(1);
    }
}

/* A larger game finds each handle once. */
static NerveValue get(const Character* who, const char* fact) {
    NerveValue value;
    check(nerve_get(world, who->agent, nerve_find_fact(program, fact), &value));
    return value;
}

static void set(const Character* who, const char* fact, NerveValue value) {
    check(nerve_set(world, who->agent, nerve_find_fact(program, fact), value));
}

static void enter(Character* who) {
    NerveValue team;
    check(nerve_agent_create(world, nerve_find_kind(program, who->kind), (NerveEntity)(who - characters), &who->agent));
    check(nerve_find_member(program, "Team", who->team, &team));
    set(who, "team", team);
    set(who, "position", nerve_vector(who->home[0], who->home[1], 0));
    set(who, "home", nerve_vector(who->home[0], who->home[1], 0));
    set(who, "workplace", nerve_vector(who->workplace[0], who->workplace[1], 0));
}

/* These last until the brain turns to something else. carryOut() does a turn's worth of each. */
static NerveResult goOn(void* user, const NerveActionCall* call) {
    (void)user;
    return call->phase == NERVE_ABORT ? NERVE_SUCCESS : NERVE_RUNNING;
}

/* One tile toward the place, or with -1 away from it. */
static void step(const Character* who, NerveVector place, int way) {
    const NerveVector at = get(who, "position").as.vector;
    set(who, "position",
        nerve_vector(at.x + way * ((place.x > at.x) - (place.x < at.x)),
                     at.y + way * ((place.y > at.y) - (place.y < at.y)), 0));
}

static void attack(const Character* who, const Character* target) {
    const NerveVector at = get(who, "position").as.vector;
    const NerveVector there = get(target, "position").as.vector;
    if (abs((int)(there.x - at.x)) > 1 || abs((int)(there.y - at.y)) > 1) {
        step(who, there, 1);
        return;
    }
    const double health = get(target, "health").as.number - blow * (1 - get(target, "armour").as.number);
    set(target, "health", nerve_number(health));
    set(target, "alive", nerve_bool(health > 0));
}

static void carryOut(const Character* who, const NerveTurnEvent* deed) {
    const NerveValue first = deed->arguments[0];
    if (strcmp(deed->name, "move_to") == 0 && first.type == NERVE_VECTOR)
        step(who, first.as.vector, 1);
    else if (strcmp(deed->name, "flee") == 0 && first.type == NERVE_ENTITY)
        step(who, get(&characters[first.as.entity], "position").as.vector, -1);
    else if (strcmp(deed->name, "attack") == 0 && first.type == NERVE_ENTITY)
        attack(who, &characters[first.as.entity]);
}

static void print(int time, const Character* who, const NerveTurnEvent* deed) {
    printf("%02d:%02d %s (%.0f): %s", (dawn + time / ticksAnHour) % 24, time % ticksAnHour * 60 / ticksAnHour,
           who->name, get(who, "health").as.number, deed->name);
    for (const NerveValue* value = deed->arguments; value < deed->arguments + deed->argument_count; ++value) {
        if (value->type == NERVE_ENTITY)
            printf(" %s", characters[value->as.entity].name);
        else if (value->type == NERVE_MEMBER)
            printf(" %s", nerve_member_name(program, *value));
        else if (value->type == NERVE_NUMBER)
            printf(" %g", value->as.number + 0); /* no -0 */
    }
    putchar('\n');
}

static void takeTurn(int time, Character* who) {
    NerveTurnEvent deeds[mostEvents];
    size_t count;
    check(nerve_take_turn(world, who->agent, time, deeds, mostEvents, &count));
    for (const NerveTurnEvent* deed = deeds; deed < deeds + count; ++deed) {
        if (deed->phase == NERVE_ABORT)
            continue;
        if (deed->phase == NERVE_START && deed->node != who->lastNode && strcmp(deed->name, "move_to") != 0)
            print(time, who, deed);
        who->lastNode = deed->node;
        carryOut(who, deed);
    }
}

int main(int argc, char** argv) {
    if (argc != 2) {
        fprintf(stderr, "usage: %s EXPORT\n", argv[0]);
        return 2;
    }
    NerveError error;
    if (nerve_program_load_file(argv[1], &program, &error) != NERVE_OK) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    for (const Character* who = characters; who < characters + characterCount; ++who) {
        if (nerve_find_kind(program, who->kind).id == 0) {
            fprintf(stderr, "error: %s has no kind '%s'; export the example village\n", argv[1], who->kind);
            return 1;
        }
    }
    const NerveWorldConfig config = {.size = sizeof config, .distance = NERVE_DISTANCE_TILE};
    check(nerve_world_create(program, &config, &world));
    static const char* const lasting[] = {"move_to", "flee", "attack", "wait"};
    for (size_t i = 0; i < sizeof lasting / sizeof lasting[0]; ++i)
        check(nerve_bind_action(world, nerve_find_action(program, lasting[i]), goOn, NULL));

    for (int time = 0; time < 20 * ticksAnHour; ++time) {
        for (Character* who = characters; who < characters + characterCount; ++who) {
            if (time == who->entersAt)
                enter(who);
            if (time >= who->entersAt && get(who, "alive").as.boolean)
                takeTurn(time, who);
        }
    }
    for (const Character* who = characters; who < characters + characterCount; ++who)
        printf("%s %s\n", who->name, get(who, "alive").as.boolean ? "lives" : "has fallen");
    nerve_world_destroy(world);
    nerve_program_destroy(program);
    return 0;
}
