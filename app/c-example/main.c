/* The smallest game: it loads the export of the ambush example, stands everyone where the standoff begins, and prints
 * what the party decides.
 *
 *   nerve export resources/examples/ambush.nerve.json --format runtime -o ambush.runtime.json
 *   nerve-c-example ambush.runtime.json
 */
#include <nerve.h>

#include <stdio.h>
#include <stdlib.h>

typedef struct Character {
    const char* name;
    const char* kind;
    const char* team;
    double x, y;
} Character;

/* A character's index is its entity. */
static const Character characters[] = {
    {"archer", "archer", "party", 62, 13},     {"pike1", "pikeman", "party", 62, 12},
    {"pike2", "pikeman", "party", 62, 14},     {"survivor", "survivor", "party", 62, 15},
    {"dog", "dog", "raiders", 67, 13},         {"zombie", "zombie", "raiders", 67, 15},
    {"bandit", "bandit", "raiders", 77, 10},   {"thug", "thug", "raiders", 77, 15},
    {"pitbull", "pitbull", "raiders", 77, 11}, {"acid", "acid_zombie", "raiders", 77, 17}};
enum { characterCount = sizeof characters / sizeof characters[0], partySize = 4 };

static void check(NerveStatus status) {
    if (status != NERVE_OK) {
        fprintf(stderr, "error: %s\n", nerve_status_text(status));
        exit(1);
    }
}

/* A real game would start an animation here, and report how it went on later ticks. */
static NerveResult attackOrThrow(void* program, const NerveActionCall* call) {
    if (call->phase == NERVE_ABORT)
        return NERVE_SUCCESS;
    if (call->arguments[0].type != NERVE_ENTITY || call->arguments[1].type != NERVE_MEMBER)
        return NERVE_FAILURE;
    printf("%s: %s %s, %s\n", characters[call->entity].name, call->name, characters[call->arguments[0].as.entity].name,
           nerve_member_name(program, call->arguments[1]));
    return NERVE_RUNNING;
}

static NerveResult warn(void* user, const NerveActionCall* call) {
    (void)user;
    printf("%s: warn\n", characters[call->entity].name);
    return NERVE_SUCCESS;
}

static NerveAgent spawn(const NerveProgram* program, NerveWorld* world, NerveEntity entity) {
    const Character* character = &characters[entity];
    NerveAgent agent;
    NerveValue team;
    check(nerve_agent_create(world, nerve_find_kind(program, character->kind), entity, &agent));
    check(nerve_find_member(program, "Team", character->team, &team));
    /* A game that sets a fact on every frame finds its handle once. */
    check(nerve_set(world, agent, nerve_find_fact(program, "team"), team));
    check(nerve_set(world, agent, nerve_find_fact(program, "position"), nerve_vector(character->x, character->y, 0)));
    check(nerve_set_number(world, agent, nerve_find_fact(program, "sight"), 40));
    check(nerve_set_number(world, agent, nerve_find_fact(program, "sight_angle"), 180));
    return agent;
}

int main(int argc, char** argv) {
    if (argc != 2) {
        fprintf(stderr, "usage: %s EXPORT\n", argv[0]);
        return 2;
    }
    NerveProgram* program = NULL;
    NerveWatch* danger = NULL;
    NerveError error;
    if (nerve_program_load_file(argv[1], &program, &error) != NERVE_OK ||
        nerve_watch_create(program, "threat.danger", NULL, &danger, &error) != NERVE_OK) {
        fprintf(stderr, "%s\n", error.message);
        nerve_program_destroy(program);
        return 1;
    }

    const NerveWorldConfig config = {.size = sizeof config, .distance = NERVE_DISTANCE_TILE};
    NerveWorld* world = NULL;
    check(nerve_world_create(program, &config, &world));
    check(nerve_bind_action(world, nerve_find_action(program, "attack"), attackOrThrow, program));
    check(nerve_bind_action(world, nerve_find_action(program, "throw"), attackOrThrow, program));
    check(nerve_bind_action(world, nerve_find_action(program, "warn"), warn, NULL));
    NerveAgent agents[characterCount];
    for (NerveEntity entity = 0; entity < characterCount; ++entity)
        agents[entity] = spawn(program, world, entity);

    check(nerve_begin(world, 0));
    for (int i = 0; i < partySize; ++i)
        check(nerve_tick(world, agents[i], NULL));
    check(nerve_end(world));

    for (int i = 0; i < partySize; ++i) {
        NerveValue value;
        check(nerve_watch_read(world, agents[i], danger, &value, 1, NULL));
        printf("%s: danger %.4f\n", characters[i].name, value.as.number);
    }
    nerve_watch_destroy(danger);
    nerve_world_destroy(world);
    nerve_program_destroy(program);
    return 0;
}
