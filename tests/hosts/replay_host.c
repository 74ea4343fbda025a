/* A game that knows nothing but nerve.h. It loads an export, is fed facts, answers and action results on standard
 * input, and prints every action that the brains call. tests/core/api/same_decisions_test.cpp writes its input.
 */
#include <nerve.h>

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { mostEntities = 256, mostArguments = 16 };

static NerveProgram* program;
static NerveWorld* world;
static NerveAgent agents[mostEntities];

static void require(bool holds, const char* what) {
    if (!holds) {
        fprintf(stderr, "replay failed: %s\n", what);
        exit(1);
    }
}

static void check(NerveStatus status) {
    require(status == NERVE_OK, nerve_status_text(status));
}

static const char* word(void) {
    static char text[128];
    require(scanf("%127s", text) == 1, "the input ends early");
    return text;
}

static double number(void) {
    return strtod(word(), NULL);
}

static NerveEntity entity(void) {
    const NerveEntity id = (NerveEntity)number();
    require(id < mostEntities, "too many entities");
    return id;
}

static NerveValue value(void) {
    NerveValue read = nerve_absent();
    switch ((NerveType)number()) {
    case NERVE_BOOL:
        return nerve_bool(number() != 0);
    case NERVE_NUMBER:
        return nerve_number(number());
    case NERVE_ENTITY:
        return nerve_entity(entity());
    case NERVE_MEMBER:
        read.type = NERVE_MEMBER;
        read.enumeration = (uint32_t)number();
        read.as.member = (uint32_t)number();
        return read;
    case NERVE_TAGS:
        read.type = NERVE_TAGS;
        read.enumeration = (uint32_t)number();
        read.as.tags = (uint64_t)number();
        return read;
    case NERVE_VECTOR:
        read.type = NERVE_VECTOR;
        read.as.vector.x = number();
        read.as.vector.y = number();
        read.as.vector.z = number();
        return read;
    default:
        return read;
    }
}

static NerveValue answer(void* user, const NerveQueryCall* call) {
    (void)user;
    require(strcmp(word(), "answer") == 0 && strcmp(word(), call->name) == 0, "an unexpected query");
    return value();
}

static NerveResult act(void* user, const NerveActionCall* call) {
    (void)user;
    printf("%" PRIu64 " %s %d", call->entity, call->name, (int)call->phase);
    for (size_t i = 0; i < call->argument_count; ++i) {
        const NerveValue* argument = &call->arguments[i];
        if (argument->type == NERVE_ENTITY)
            printf(" %" PRIu64, argument->as.entity);
        else if (argument->type == NERVE_MEMBER)
            printf(" %" PRIu32, argument->as.member);
    }
    printf("\n");
    require(strcmp(word(), "result") == 0, "an unexpected action");
    return (NerveResult)number();
}

static void think(void) {
    const int64_t time = (int64_t)number();
    printf("tick %" PRId64 "\n", time);
    NerveAgent thinkers[mostEntities];
    const size_t count = (size_t)entity();
    for (size_t i = 0; i < count; ++i)
        thinkers[i] = agents[entity()];
    check(nerve_begin(world, time));
    for (size_t i = 0; i < count; ++i)
        check(nerve_tick(world, thinkers[i], NULL));
    check(nerve_end(world));
}

static size_t values(NerveValue* list) {
    const size_t count = (size_t)number();
    require(count <= mostArguments, "too many arguments");
    for (size_t i = 0; i < count; ++i)
        list[i] = value();
    return count;
}

static void makeSound(void) {
    NerveValue arguments[mostArguments];
    NerveEntity about[mostEntities];
    NerveSound sound = {.source = agents[entity()], .arguments = arguments, .about = about};
    sound.position = value().as.vector;
    sound.radius = number();
    sound.muffling = number();
    sound.call.id = (uint32_t)number();
    sound.argument_count = values(arguments);
    sound.about_count = (size_t)entity();
    for (size_t i = 0; i < sound.about_count; ++i)
        about[i] = entity();
    check(nerve_make_sound(world, &sound));
}

static void obey(const char* command) {
    if (strcmp(command, "action") == 0) {
        check(nerve_bind_action(world, nerve_find_action(program, word()), act, NULL));
    } else if (strcmp(command, "query") == 0) {
        check(nerve_bind_query(world, nerve_find_query(program, word()), answer, NULL));
    } else if (strcmp(command, "create") == 0) {
        const NerveEntity id = entity();
        check(nerve_agent_create(world, nerve_find_kind(program, word()), id, &agents[id]));
    } else if (strcmp(command, "destroy") == 0) {
        NerveAgent* agent = &agents[entity()];
        check(nerve_agent_destroy(world, *agent));
        agent->generation = 0;
    } else if (strcmp(command, "set") == 0) {
        const NerveAgent agent = agents[entity()];
        const NerveFact fact = nerve_find_fact(program, word());
        const uint32_t row = (uint32_t)number();
        check(nerve_set_field(world, agent, fact, row, value()));
    } else if (strcmp(command, "post") == 0) {
        NerveValue arguments[mostArguments];
        const NerveAgent agent = agents[entity()];
        const NerveEvent event = {(uint32_t)number()};
        const size_t count = values(arguments);
        check(nerve_post_event(world, agent, event, arguments, count));
    } else if (strcmp(command, "pass") == 0) {
        const NerveAgent agent = agents[entity()];
        check(nerve_pass_through(world, agent, value().as.vector));
    } else if (strcmp(command, "direct") == 0) {
        NerveEffect effects[mostEntities];
        size_t count = 0;
        const int64_t time = (int64_t)number();
        check(nerve_direct(world, agents[entity()], time, effects, mostEntities, &count));
    } else if (strcmp(command, "sound") == 0) {
        makeSound();
    } else {
        require(strcmp(command, "think") == 0, command);
        think();
    }
}

int main(int argc, char** argv) {
    require(argc == 4, "usage: replay-host EXPORT tile|straight SEED");
    NerveError error;
    require(nerve_program_load_file(argv[1], &program, &error) == NERVE_OK, error.message);
    const NerveWorldConfig config = {.size = sizeof config,
                                     .distance =
                                         strcmp(argv[2], "tile") == 0 ? NERVE_DISTANCE_TILE : NERVE_DISTANCE_STRAIGHT,
                                     .seed = strtoull(argv[3], NULL, 10)};
    check(nerve_world_create(program, &config, &world));
    char command[16];
    while (scanf("%15s", command) == 1)
        obey(command);
    uint64_t hash = 0;
    check(nerve_world_hash(world, &hash));
    printf("hash %" PRIu64 "\n", hash);
    nerve_world_destroy(world);
    nerve_program_destroy(program);
    return 0;
}
