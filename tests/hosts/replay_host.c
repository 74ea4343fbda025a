/* A game that knows nothing but nerve.h. It loads an export, is fed facts, answers and action results on standard
 * input, and prints all that the brains decide. transcript.cpp writes its input, and what it should print.
 */
#include <nerve.h>

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { longestList = 4096 };

static NerveProgram* program;
static NerveWorld* world;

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

static uint64_t whole(void) {
    return strtoull(word(), NULL, 10);
}

static size_t countUpTo(size_t most) {
    const uint64_t count = whole();
    require(count <= most, "a list is too long");
    return (size_t)count;
}

/* Zeroed if there is no such entity. */
static NerveAgent agent(void) {
    NerveAgent found = {0};
    nerve_find_agent(world, whole(), &found);
    return found;
}

static NerveVector vector(void) {
    NerveVector read;
    read.x = number();
    read.y = number();
    read.z = number();
    return read;
}

static NerveValue value(void) {
    NerveValue read = {.type = (NerveType)whole()};
    if (read.type == NERVE_MEMBER || read.type == NERVE_TAGS)
        read.enumeration = (uint32_t)whole();
    switch (read.type) {
    case NERVE_BOOL:
        return nerve_bool(whole() != 0);
    case NERVE_NUMBER:
        return nerve_number(number());
    case NERVE_ENTITY:
        return nerve_entity(whole());
    case NERVE_MEMBER:
        read.as.member = (uint32_t)whole();
        return read;
    case NERVE_TAGS:
        read.as.tags = whole();
        return read;
    case NERVE_VECTOR:
        read.as.vector = vector();
        return read;
    default:
        return read;
    }
}

static size_t values(NerveValue* list, size_t room) {
    const size_t count = countUpTo(room);
    for (size_t i = 0; i < count; ++i)
        list[i] = value();
    return count;
}

static void printVector(NerveVector given) {
    printf(" %.17g %.17g %.17g", given.x, given.y, given.z);
}

static void printValue(NerveValue given) {
    printf(" %d", (int)given.type);
    if (given.type == NERVE_BOOL)
        printf(" %d", given.as.boolean);
    else if (given.type == NERVE_NUMBER)
        printf(" %.17g", given.as.number);
    else if (given.type == NERVE_MEMBER)
        printf(" %" PRIu32 " %" PRIu32, given.enumeration, given.as.member);
    else if (given.type == NERVE_TAGS)
        printf(" %" PRIu32 " %" PRIu64, given.enumeration, given.as.tags);
    else if (given.type == NERVE_VECTOR)
        printVector(given.as.vector);
    else if (given.type == NERVE_ENTITY)
        printf(" %" PRIu64, given.as.entity);
}

static NerveValue answer(void* user, const NerveQueryCall* call) {
    (void)user;
    const char* next = word();
    for (; strcmp(next, "place") == 0; next = word())
        check(nerve_add_place(call, vector(), NULL, 0));
    require(strcmp(next, "answer") == 0 && strcmp(word(), call->name) == 0, "an unexpected query");
    return value();
}

static NerveResult act(void* user, const NerveActionCall* call) {
    (void)user;
    printf("%" PRIu64 " %s %d %d", call->entity, call->name, (int)call->phase, (int)call->argument_count);
    for (size_t i = 0; i < call->argument_count; ++i)
        printValue(call->arguments[i]);
    printf("\n");
    require(strcmp(word(), "result") == 0, "an unexpected action");
    const NerveResult result = (NerveResult)whole();
    values(call->outputs, call->output_count);
    require(strcmp(word(), "reason") == 0, "a result without its reason");
    *call->reason = value();
    return result;
}

static void think(void) {
    static NerveAgent thinkers[longestList];
    const int64_t time = (int64_t)whole();
    printf("tick %" PRId64 "\n", time);
    const size_t count = countUpTo(longestList);
    for (size_t i = 0; i < count; ++i)
        thinkers[i] = agent();
    check(nerve_begin(world, time));
    for (size_t i = 0; i < count; ++i)
        check(nerve_tick(world, thinkers[i], NULL));
    check(nerve_end(world));
    uint64_t hash = 0;
    check(nerve_world_hash(world, &hash));
    printf("hash %" PRIu64 "\n", hash);
}

static void direct(void) {
    static NerveEffect effects[longestList];
    const int64_t time = (int64_t)whole();
    const NerveAgent director = agent();
    size_t count = 0;
    check(nerve_direct(world, director, time, effects, countUpTo(longestList), &count));
    for (size_t i = 0; i < count; ++i) {
        printf("effect %d %" PRIu32 " %" PRIu64, (int)effects[i].type, effects[i].kind.id, effects[i].entity);
        printValue(effects[i].team);
        printVector(effects[i].position);
        printf("\n");
    }
}

static void makeSound(void) {
    static NerveEntity about[longestList];
    NerveValue arguments[NERVE_MAX_ARGUMENTS];
    NerveSound sound = {.source = agent(), .arguments = arguments, .about = about};
    sound.position = vector();
    sound.radius = number();
    sound.muffling = number();
    sound.stimulus = whole();
    sound.call.id = (uint32_t)whole();
    sound.argument_count = values(arguments, NERVE_MAX_ARGUMENTS);
    sound.about_count = countUpTo(longestList);
    for (size_t i = 0; i < sound.about_count; ++i)
        about[i] = whole();
    check(nerve_make_sound(world, &sound));
}

static void obey(const char* command) {
    if (strcmp(command, "action") == 0) {
        check(nerve_bind_action(world, nerve_find_action(program, word()), act, NULL));
    } else if (strcmp(command, "query") == 0) {
        check(nerve_bind_query(world, nerve_find_query(program, word()), answer, NULL));
    } else if (strcmp(command, "create") == 0) {
        const NerveEntity entity = whole();
        NerveAgent created;
        check(nerve_agent_create(world, nerve_find_kind(program, word()), entity, &created));
    } else if (strcmp(command, "destroy") == 0) {
        check(nerve_agent_destroy(world, agent()));
    } else if (strcmp(command, "set") == 0) {
        const NerveAgent owner = agent();
        const NerveFact fact = nerve_find_fact(program, word());
        const uint32_t row = (uint32_t)whole();
        check(nerve_set_field(world, owner, fact, row, value()));
    } else if (strcmp(command, "post") == 0) {
        NerveValue arguments[NERVE_MAX_ARGUMENTS];
        const NerveAgent receiver = agent();
        const NerveEvent event = {(uint32_t)whole()};
        const size_t count = values(arguments, NERVE_MAX_ARGUMENTS);
        check(nerve_post_event(world, receiver, event, arguments, count));
    } else if (strcmp(command, "pass") == 0) {
        const NerveAgent mover = agent();
        check(nerve_pass_through(world, mover, vector()));
    } else if (strcmp(command, "lead") == 0) {
        const int64_t time = (int64_t)whole();
        check(nerve_tick_team(world, agent(), time));
    } else if (strcmp(command, "direct") == 0) {
        direct();
    } else if (strcmp(command, "sound") == 0) {
        makeSound();
    } else {
        require(strcmp(command, "think") == 0, command);
        think();
    }
}

static void printSave(void) {
    size_t size = 0;
    nerve_world_save(world, NULL, 0, &size);
    char* const text = malloc(size);
    check(nerve_world_save(world, text, size, &size));
    fwrite(text, 1, size, stdout);
    free(text);
}

int main(int argc, char** argv) {
    require(argc == 2, "usage: replay-host EXPORT <FEED");
    NerveError error;
    require(nerve_program_load_file(argv[1], &program, &error) == NERVE_OK, error.message);
    NerveWorldConfig config = {.size = sizeof config, .distance = (NerveDistance)whole()};
    config.seed = whole();
    check(nerve_world_create(program, &config, &world));
    char command[16];
    while (scanf("%15s", command) == 1)
        obey(command);
    printSave();
    nerve_world_destroy(world);
    nerve_program_destroy(program);
    return 0;
}
