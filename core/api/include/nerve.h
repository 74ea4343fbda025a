/* Nerve's runtime: load an export, create agents, give them facts, and carry out what they decide. C99.
 *
 * A frame goes: set facts, nerve_begin(), nerve_tick() for each agent that should think, nerve_end().
 *
 * Ownership. The caller owns each program, world and watch, and destroys a world before its program. Strings that the
 * library gives out live as long as the program. Pointers given to a callback live until it returns. Text is UTF-8.
 *
 * Threads. There is no global state. A program never changes, so any number of worlds and threads may share it.
 * Between begin and end, different agents may be ticked on different threads at once, and their callbacks run on those
 * threads. All other calls on one world must not overlap, except that a callback may read its own agent.
 *
 * Memory. A tick never allocates. A world allocates through its NerveWorldConfig. Programs and watches use the heap,
 * and so do saving and restoring, for the length of the call.
 *
 * Units. Time is a whole number in the project's time unit. Distances are in whatever unit positions are.
 *
 * Structs may gain fields at their end, so set those that you pass in to zero first.
 */
#ifndef NERVE_H
#define NERVE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Errors ---- */

typedef enum NerveStatus {
    NERVE_OK = 0,
    NERVE_ERROR_ARGUMENT = 1,  /* a null pointer, or a handle that a find function did not give */
    NERVE_ERROR_FILE = 2,      /* the file cannot be read */
    NERVE_ERROR_INVALID = 3,   /* a damaged export, snapshot or save, or an expression with a mistake */
    NERVE_ERROR_NOT_FOUND = 4, /* no such entity or prop, or the agent lacks a name that the watch uses */
    NERVE_ERROR_STALE = 5,     /* the agent was destroyed, or never created */
    NERVE_ERROR_TYPE = 6,      /* the value is not of the fact's type */
    NERVE_ERROR_RANGE = 7,     /* a row, capacity, member or time is out of range */
    NERVE_ERROR_PHASE = 8,     /* the call is on the wrong side of nerve_begin() or nerve_end() */
    NERVE_ERROR_MEMORY = 9,    /* the allocator refused; nothing has changed */
    NERVE_ERROR_DUPLICATE = 10 /* the world already has that entity */
} NerveStatus;

/* The places and causes of a failure to load or compile, one a line. */
typedef struct NerveError {
    char message[1024];
} NerveError;

/* A sentence about the status. Never null. */
const char* nerve_status_text(NerveStatus status);

/* ---- Programs, and handles resolved once ---- */

typedef struct NerveProgram NerveProgram;

/* Load the output of `nerve export --format runtime`. `error` may be null. */
NerveStatus nerve_program_load(const void* bytes, size_t size, NerveProgram** program, NerveError* error);
NerveStatus nerve_program_load_file(const char* path, NerveProgram** program, NerveError* error);
void nerve_program_destroy(NerveProgram* program);

/* An id of 0 means that the name was not found. A handle is good for every world of its program. */
typedef struct NerveKind {
    uint32_t id;
} NerveKind;
typedef struct NerveFact {
    uint32_t id;
} NerveFact;
typedef struct NerveAction {
    uint32_t id;
} NerveAction;
typedef struct NerveQuery {
    uint32_t id;
} NerveQuery;

typedef struct NerveEvent {
    uint32_t id;
} NerveEvent;

typedef struct NerveJob {
    uint32_t id;
} NerveJob;

NerveKind nerve_find_kind(const NerveProgram* program, const char* name);
/* An attribute ("health"), a table ("weapons"), a table's field ("weapons.ammo") a parameter ("threshold") or a
 * variable. A team's or the world's variable is reached through any agent that shares it.
 * Every program has "position", "facing", "team" and "alive". */
NerveFact nerve_find_fact(const NerveProgram* program, const char* name);
NerveAction nerve_find_action(const NerveProgram* program, const char* name);
NerveEvent nerve_find_event(const NerveProgram* program, const char* name);
NerveJob nerve_find_job(const NerveProgram* program, const char* name);
/* Every program has two of (from, to). Sight asks "line_of_sight"; unanswered, nothing blocks the view. Hearing asks
 * "walls_between", a number; unanswered, it is 0 with a line of sight, and otherwise 1. */
NerveQuery nerve_find_query(const NerveProgram* program, const char* name);

/* ---- Values ---- */

/* The game's own id for a thing. Any value but NERVE_NO_ENTITY will do. */
typedef uint64_t NerveEntity;
#define NERVE_NO_ENTITY UINT64_MAX

typedef enum NerveType {
    NERVE_ABSENT = 0, /* fits every fact */
    NERVE_BOOL = 1,
    NERVE_NUMBER = 2,
    NERVE_MEMBER = 3, /* of an enumeration */
    NERVE_TAGS = 4,   /* a set of members: bit i is member i */
    NERVE_VECTOR = 5,
    NERVE_ENTITY = 6,
    NERVE_PENDING = 7 /* only as the answer to a slow query: not yet */
} NerveType;

typedef struct NerveVector {
    double x, y, z;
} NerveVector;

typedef struct NerveValue {
    NerveType type;
    uint32_t enumeration; /* of a member or a set */
    union {
        NerveVector vector;
        bool boolean;
        double number; /* NaN and infinity are taken as absent, and never given out */
        uint32_t member;
        uint64_t tags;
        NerveEntity entity;
    } as;
} NerveValue;

NerveValue nerve_absent(void);
NerveValue nerve_bool(bool value);
NerveValue nerve_number(double value);
NerveValue nerve_vector(double x, double y, double z);
NerveValue nerve_entity(NerveEntity entity);
NerveValue nerve_pending(void);
/* A member by name, such as ("Team", "party"). NERVE_ERROR_NOT_FOUND if there is none. */
NerveStatus nerve_find_member(const NerveProgram* program, const char* enumeration, const char* name,
                              NerveValue* member);
/* The set of `count` members of one enumeration; `count` may be 0. */
NerveValue nerve_tags(const NerveValue* members, size_t count);
/* Null unless the value is a member. */
const char* nerve_member_name(const NerveProgram* program, NerveValue member);

/* ---- Worlds and agents ---- */

typedef struct NerveWorld NerveWorld;

typedef enum NerveDistance {
    NERVE_DISTANCE_OF_PROJECT = 0,
    NERVE_DISTANCE_STRAIGHT = 1,
    NERVE_DISTANCE_TILE = 2 /* a diagonal step is 1 */
} NerveDistance;

typedef struct NerveWorldConfig {
    size_t size; /* sizeof(NerveWorldConfig) */
    /* Both or neither. Blocks must be aligned as malloc's are; null is a refusal. */
    void* (*allocate)(void* user, size_t bytes);
    void (*release)(void* user, void* block);
    void* allocator_user;
    NerveDistance distance;
    uint64_t seed; /* with an agent's entity, it decides all that is random in its brain */
} NerveWorldConfig;

/* `config` may be null. */
NerveStatus nerve_world_create(const NerveProgram* program, const NerveWorldConfig* config, NerveWorld** world);
/* Calls no action. To have running actions aborted, destroy the agents first. */
void nerve_world_destroy(NerveWorld* world);

/* Anything that thinks or can be perceived. A zeroed handle is never valid. */
typedef struct NerveAgent {
    uint32_t index;
    uint32_t generation;
} NerveAgent;

/* The agent starts with its kind's facts and parameters. Not between begin and end. */
NerveStatus nerve_agent_create(NerveWorld* world, NerveKind kind, NerveEntity entity, NerveAgent* agent);
/* NERVE_ERROR_NOT_FOUND if the world has no such entity. */
NerveStatus nerve_find_agent(NerveWorld* world, NerveEntity entity, NerveAgent* agent);
NerveStatus nerve_agent_kind(NerveWorld* world, NerveAgent agent, NerveKind* kind);
/* Aborts its running actions. Others drop their props of it when they next tick. For a death, set "alive" to false
 * instead: then only those who see it know. Not between begin and end. */
NerveStatus nerve_agent_destroy(NerveWorld* world, NerveAgent agent);

/* ---- Facts. They keep their value until set again, and cannot be set between begin and end. ---- */

/* The value of a table is its number of rows; new rows get their fields' defaults. */
NerveStatus nerve_set(NerveWorld* world, NerveAgent agent, NerveFact fact, NerveValue value);
NerveStatus nerve_set_number(NerveWorld* world, NerveAgent agent, NerveFact fact, double value);
/* For a debugger. NERVE_ERROR_NOT_FOUND unless just one use of one graph in the agent's brain has that variable. */
NerveStatus nerve_set_graph_variable(NerveWorld* world, NerveAgent agent, const char* name, NerveValue value);
/* Rows count from 0. */
NerveStatus nerve_set_field(NerveWorld* world, NerveAgent agent, NerveFact field, uint32_t row, NerveValue value);
NerveStatus nerve_get(NerveWorld* world, NerveAgent agent, NerveFact fact, NerveValue* value);
NerveStatus nerve_get_field(NerveWorld* world, NerveAgent agent, NerveFact field, uint32_t row, NerveValue* value);

/* The event waits for the agent's next tick. If it is posted again before that, the later arguments count. Arguments
 * that are left out at the end take their defaults. Not between begin and end. */
NerveStatus nerve_post_event(NerveWorld* world, NerveAgent agent, NerveEvent event, const NerveValue* arguments,
                             size_t count);

/* Binds a graph into one of the agent's slots, or with a null `graph` none. It can be the slot's default, one of its
 * "graphs", or what the agent's kind binds there. The old one is aborted when the slot is next ticked. */
NerveStatus nerve_bind_slot(NerveWorld* world, NerveAgent agent, const char* slot, const char* graph);

/* ---- Actions and queries ---- */

typedef enum NerveResult {
    NERVE_SUCCESS = 0,
    NERVE_FAILURE = 1,
    NERVE_RUNNING = 2,
    NERVE_SKIPPED = 3 /* given by nodes, never by an action */
} NerveResult;

/* An action is started, and then updated on each tick for as long as it gives NERVE_RUNNING. It ends once: by giving
 * another result, or by an abort. A branch that loses its place is aborted before its successor's action starts.
 * One that was running when it was saved gets NERVE_RESUME from the restore, in place of a start.
 *
 * An action that is declared with "slow_abort" may answer its abort with NERVE_RUNNING. It then gets NERVE_WIND_DOWN on
 * each tick until it gives another result, and its successor waits. */
typedef enum NervePhase {
    NERVE_START = 0,
    NERVE_UPDATE = 1,
    NERVE_ABORT = 2,
    NERVE_RESUME = 3,
    NERVE_WIND_DOWN = 4
} NervePhase;

typedef struct NerveActionCall {
    NerveAgent agent;
    NerveEntity entity;
    NerveAction action;
    const char* name;
    NervePhase phase;
    uint32_t node;               /* the same from start or resume to end; tells apart two uses that run at once */
    const NerveValue* arguments; /* in the vocabulary's order, freshly evaluated; only at a start or update */
    size_t argument_count;
    NerveValue* outputs; /* absent at first; those that the action sets are stored when it succeeds or fails */
    size_t output_count;
    NerveValue* reason; /* absent at first; before failing, set it to a member of "Reason" */
    bool must_end;      /* this abort or wind-down is the last call whatever it gives, as at a death */
} NerveActionCall;

/* For an abort that is over at once, return NERVE_SUCCESS. The result of a resume is ignored. */
typedef NerveResult (*NerveActionFn)(void* user, const NerveActionCall* call);

typedef struct NerveQueryCall {
    NerveAgent agent;
    NerveEntity entity;
    NerveQuery query;
    const char* name;
    const NerveValue* arguments;
    size_t argument_count;
    NervePhase phase; /* always NERVE_START unless the query is slow */
    uint64_t ticket;  /* of a slow query: the same from start to end, and new for each that this agent asks */
    struct NervePlaceList* places; /* for nerve_add_place() */
} NerveQueryCall;

/* An answer of the wrong type counts as absent.
 *
 * A query that is declared "slow" may give nerve_pending(). It is then called with NERVE_UPDATE and the same ticket and
 * arguments on each tick until it answers, or once with NERVE_ABORT if the answer is no longer wanted. After a restore
 * the updates just go on, so take a ticket that you do not know as a start. Restoring or rolling back aborts no query,
 * and tickets may then come again: drop your requests when you do either. */
typedef NerveValue (*NerveQueryFn)(void* user, const NerveQueryCall* call);

/* A query of the type "places" calls this for each place, and then gives nerve_absent(). `fields` are in the
 * vocabulary's order; those that are left out at the end take their defaults. NERVE_ERROR_RANGE once there is no more
 * room. Places that are added before nerve_pending() is given are dropped. */
NerveStatus nerve_add_place(const NerveQueryCall* call, NerveVector at, const NerveValue* fields, size_t count);

/* What is not bound is left to its stand-in; an action without one fails. A null function unbinds. */
NerveStatus nerve_bind_action(NerveWorld* world, NerveAction action, NerveActionFn function, void* user);
NerveStatus nerve_bind_query(NerveWorld* world, NerveQuery query, NerveQueryFn function, void* user);

/* ---- Ticks ---- */

/* `time` must not go back, and must lie from 0 to 2^53. */
NerveStatus nerve_begin(NerveWorld* world, int64_t time);
/* Perception, assessments, then graphs. `result`, which may be null, gets the result of the brain's first graph.
 * An agent that is not alive has its actions aborted and fails. */
NerveStatus nerve_tick(NerveWorld* world, NerveAgent agent, NerveResult* result);
/* Ticks each in turn; give each of your threads a share. `results` may be null. One that cannot be ticked fails and
 * does not stop the others, and the status is that of the first such. */
NerveStatus nerve_tick_many(NerveWorld* world, const NerveAgent* agents, size_t count, NerveResult* results);
/* Commits what the agents wrote to shared variables, and sends their events, in the order of their entities. */
NerveStatus nerve_end(NerveWorld* world);

#define NERVE_MAX_ARGUMENTS 16

/* Something that an agent did in its turn: it called an action, or it emitted an event. */
typedef struct NerveTurnEvent {
    const char* name;
    NerveAction action; /* one of these two has the id 0 */
    NerveEvent event;
    uint32_t node;      /* as in NerveActionCall */
    NervePhase phase;   /* of an action */
    NerveResult result; /* the action's own: success, if it ended the turn */
    size_t argument_count;
    NerveValue arguments[NERVE_MAX_ARGUMENTS];
} NerveTurnEvent;

/* Begin, tick and end for one agent, with a list of what it did, in order. Here an action with neither a callback nor a
 * stand-in succeeds. `count` gets how many events there were; if that is more than `capacity`, the turn has been taken,
 * the rest are lost, and the status is NERVE_ERROR_RANGE. After any other error it is 0. */
NerveStatus nerve_take_turn(NerveWorld* world, NerveAgent agent, int64_t time, NerveTurnEvent* events, size_t capacity,
                            size_t* count);

/* ---- Props: what an agent believes of others ---- */

typedef enum NerveFaction { NERVE_FRIEND = 0, NERVE_ENEMY = 1, NERVE_NEUTRAL = 2 } NerveFaction;

typedef enum NervePropStatus {
    NERVE_UNACKNOWLEDGED = 0, /* unknown, or seen without passing the brain's "acknowledge" */
    NERVE_ACKNOWLEDGED = 1,   /* seen now */
    NERVE_ASSUMED = 2,        /* believed to be where it was left */
    NERVE_ORPHANED = 3        /* got away, or only heard of */
} NervePropStatus;

typedef struct NerveProp {
    NerveEntity entity;
    NerveFaction faction;
    NervePropStatus status;
} NerveProp;

/* Writes up to `capacity` props; `count` gets how many there are. */
NerveStatus nerve_props(NerveWorld* world, NerveAgent agent, NerveProp* props, size_t capacity, size_t* count);
/* A fact as the agent believes it. `row` is for a table's field, and otherwise 0. */
NerveStatus nerve_prop_get(NerveWorld* world, NerveAgent agent, NerveEntity entity, NerveFact fact, uint32_t row,
                           NerveValue* value);

/* The next three are not for use between begin and end. */

/* For a game with its own perception: makes or updates a prop, or with NERVE_UNACKNOWLEDGED drops it. The prop is then
 * the game's to keep up, until the agent's cones see the entity. A full table evicts its least salient. If the
 * brain has an "acknowledge" test, NERVE_ACKNOWLEDGED means that the entity is in view, and the test decides. */
NerveStatus nerve_prop_write(NerveWorld* world, NerveAgent agent, NerveProp prop);
NerveStatus nerve_prop_set(NerveWorld* world, NerveAgent agent, NerveEntity entity, NerveFact fact, uint32_t row,
                           NerveValue value);
/* Passes the teller's prop of the entity on as hearsay, unless the listener's own is as fresh. */
NerveStatus nerve_prop_tell(NerveWorld* world, NerveAgent teller, NerveAgent listener, NerveEntity entity);

/* Tells the agent of something with no known source, such as an open door: a prop among its "stimuli", until its senses
 * forget it. `id` is any that no agent has; using it again moves the stimulus. `what` may have the id 0. */
NerveStatus nerve_notice(NerveWorld* world, NerveAgent agent, NerveEntity id, NerveVector position, NerveEvent what);

/* ---- Paths and sounds. Not between begin and end. ---- */

#define NERVE_TRAIL_LENGTH 16

/* Reports a point that the agent passed on its way, oldest first; it does not set "position". The last
 * NERVE_TRAIL_LENGTH are kept. Whoever does not see the agent at its next tick, but has one of these points in view of
 * a cone without a dwell, glimpses it there. */
NerveStatus nerve_pass_through(NerveWorld* world, NerveAgent agent, NerveVector point);

typedef struct NerveSound {
    NerveAgent source; /* zeroed for a sound that no one is known to have made */
    NerveVector position;
    double radius;
    double muffling; /* the distance that each wall counts for */
    NerveEvent call; /* unless its id is 0, it is posted to every hearer */
    const NerveValue* arguments;
    size_t argument_count;
    const NerveEntity* about; /* the source's props of these are told to the hearers that are its friends */
    size_t about_count;
    NerveEntity stimulus; /* without a source, and unless it is 0: each hearer notices this, as by nerve_notice() */
} NerveSound;

/* Delivers it at once to each living agent with room for props, other than the source, for which
 * distance + muffling * walls_between(listener, position) <= radius * hearing. */
NerveStatus nerve_make_sound(NerveWorld* world, const NerveSound* sound);

/* ---- Jobs ---- */

/* Queues it behind all of its priority or higher; an absent `priority` is the job's own. Arguments that are left out at
 * the end take their defaults. NERVE_ERROR_RANGE if the queue is full or the brain has no way to do the job. Not
 * between begin and end. */
NerveStatus nerve_post_job(NerveWorld* world, NerveAgent agent, NerveJob job, NerveValue priority,
                           const NerveValue* arguments, size_t count);

typedef struct NerveQueuedJob {
    NerveJob job;
    const char* name;
    double priority;
    int64_t posted_at;
    bool started; /* it is being done, or has been interrupted */
    size_t argument_count;
    NerveValue arguments[NERVE_MAX_ARGUMENTS];
} NerveQueuedJob;

/* Writes up to `capacity` jobs, the next to be done first; `count` gets how many there are. */
NerveStatus nerve_jobs(NerveWorld* world, NerveAgent agent, NerveQueuedJob* jobs, size_t capacity, size_t* count);

/* ---- Squads. Not between begin and end. ---- */

/* One tick of an agent whose kind has a team brain, alone between a begin and an end of its own, as it reads what its
 * members know; nerve_tick() refuses it. Its jobs are in their queues on return. Its members are the living agents
 * whose fact "squad" is its entity, and those of its team that have no "squad". */
NerveStatus nerve_tick_team(NerveWorld* world, NerveAgent team_brain, int64_t time);

typedef struct NerveClaim {
    NerveEntity holder;
    const char* name;
    NerveValue key;
    uint32_t capacity;
    const char* graph; /* the node that holds it */
    const char* node;
} NerveClaim;

/* Writes up to `capacity` of the claims that are held; `count` gets how many there are. */
NerveStatus nerve_claims(NerveWorld* world, NerveClaim* claims, size_t capacity, size_t* count);

/* ---- The director: an agent whose kind has a director's brain. Not between begin and end. ---- */

typedef enum NerveEffectType { NERVE_SPAWN = 0, NERVE_PLACE_ITEM = 1, NERVE_DESPAWN = 2 } NerveEffectType;

typedef struct NerveEffect {
    NerveEffectType type;
    NerveKind kind; /* these four are of what is to appear */
    const char* kind_name;
    NerveValue team; /* a member of Team, or absent */
    NerveVector position;
    NerveEntity entity; /* what is to go */
    const char* graph;  /* the node that asks */
    const char* node;
} NerveEffect;

/* One tick of the director, alone between a begin and an end of its own, as it reads every agent; nerve_tick() refuses
 * it. Its jobs and unlocks have taken effect on return. The rest are listed for the game to carry out, and `count` gets
 * how many. Once `capacity` is used up, further effects fail in the director's graphs. */
NerveStatus nerve_direct(NerveWorld* world, NerveAgent director, int64_t time, NerveEffect* effects, size_t capacity,
                         size_t* count);
/* NERVE_ERROR_NOT_FOUND if its brain has no rule with this id in that graph. */
NerveStatus nerve_switch_rule(NerveWorld* world, NerveAgent director, const char* graph, const char* rule, bool on);

/* ---- Reading decisions ---- */

/* An expression that the game can evaluate for any agent, such as "threat.emergency". */
typedef struct NerveWatch NerveWatch;

/* With `rows`, such as "threat" or "hostiles where distance < 5", the expression is evaluated for each row. `rows` and
 * `error` may be null. It fails if no kind has all the names that it uses. */
NerveStatus nerve_watch_create(const NerveProgram* program, const char* expression, const char* rows,
                               NerveWatch** watch, NerveError* error);
/* The same for a debugger: it also knows a graph's variable, if only one use of one graph in the brain has that name.
 */
NerveStatus nerve_watch_create_deep(const NerveProgram* program, const char* expression, const char* rows,
                                    NerveWatch** watch, NerveError* error);
void nerve_watch_destroy(NerveWatch* watch);

#define NERVE_NO_SITE UINT32_MAX

/* A place in the brain of one kind, which has names of its own. */
typedef struct NerveWatchPlace {
    NerveKind kind;
    uint32_t site;          /* of a node, as a trace gives it; or NERVE_NO_SITE */
    const char* assessment; /* if not null, in place of a node: among its summaries */
    const char* column;     /* if not null, in that formula of the assessment, for each of its rows */
} NerveWatchPlace;

/* The same with the names of that place, for the agents that have that brain. At a node these are its graph's ports and
 * variables, and the rows of the nodes above it, which are bound only while a trace callback hears of the node. There
 * is no `previous`. A column cannot have `rows`. */
NerveStatus nerve_watch_create_at(const NerveProgram* program, const NerveWatchPlace* place, const char* expression,
                                  const char* rows, NerveWatch** watch, NerveError* error);
/* The type of its values when they are not absent. */
NerveType nerve_watch_type(const NerveWatch* watch);
/* Writes up to `capacity` values; `count`, which may be null, gets how many there are. Changes nothing. */
NerveStatus nerve_watch_read(NerveWorld* world, NerveAgent agent, const NerveWatch* watch, NerveValue* values,
                             size_t capacity, size_t* count);

typedef struct NervePlace {
    NerveVector at;
    NerveValue score;        /* its column "score"; absent unless it has passed */
    const char* rejected_by; /* the filter that it failed, or null */
    bool waiting;            /* for the budget, or for an answer */
} NervePlace;

/* The places of the agent's latest search with this assessment. Writes up to `capacity`; `count` gets how many there
 * are. NERVE_ERROR_NOT_FOUND if its brain has no such assessment of places. */
NerveStatus nerve_places(NerveWorld* world, NerveAgent agent, const char* assessment, NervePlace* places,
                         size_t capacity, size_t* count);

typedef enum NerveTraceKind {
    NERVE_TRACE_TICKED = 0,    /* a node gave `result` */
    NERVE_TRACE_ABORTED = 1,   /* a running node was aborted */
    NERVE_TRACE_APPRAISED = 2, /* a consideration gave `base`, `multiplier` and `priority`, each maybe absent */
    NERVE_TRACE_SCORED = 3,    /* those since the last score gave a choice its `utility` and `priority` */
    NERVE_TRACE_CHOSEN = 4,    /* a choice won */
    NERVE_TRACE_ACTED = 5,     /* the action `name`, or its stand-in, was called in `phase` and gave `result` */
    NERVE_TRACE_ASKED = 6,     /* the query `name`, or its stand-in, was asked; `graph` and `node` are empty */
    NERVE_TRACE_FIRED = 7,     /* a rule fired */
    NERVE_TRACE_POSTED = 8,    /* the job `name` was sent to the entity in `label` */
    NERVE_TRACE_UNLOCKED = 9,  /* the flag `name` was opened, or with NERVE_FAILURE closed */
    /* Only after nerve_trace_entries(): */
    NERVE_TRACE_ASSESSED = 10, /* the assessments are done, and the graphs come next; `graph` and `node` are empty */
    NERVE_TRACE_ENTERED = 11   /* a node is about to be ticked: in NERVE_START, or if it was running NERVE_UPDATE */
} NerveTraceKind;

typedef struct NerveTraceEvent {
    NerveTraceKind kind;
    NerveAgent agent;
    NerveEntity entity;
    const char* graph;
    const char* node; /* its id in the project */
    NerveResult result;
    NerveValue base;
    NerveValue multiplier;
    NerveValue priority;
    /* Of a choice: */
    double utility;
    bool vetoed;
    const char* reasoner;
    int32_t row;      /* -1 unless it is scored for each row */
    NerveValue label; /* the row's first entity or member, if it has one; of an action that failed, its reason */
                      /* Of an action or a query: */
    const char* name;
    NervePhase phase;
    const NerveValue* arguments; /* of an action that is started or updated */
    size_t argument_count;
    uint32_t site; /* tells the nodes of a brain apart, and the uses of one node; NERVE_NO_SITE without a node */
} NerveTraceEvent;

typedef void (*NerveTraceFn)(void* user, const NerveTraceEvent* event);

/* The function hears of the agents that are traced. Tracing never changes a decision. Not between begin and end. */
NerveStatus nerve_bind_trace(NerveWorld* world, NerveTraceFn function, void* user);
NerveStatus nerve_trace_agent(NerveWorld* world, NerveAgent agent, bool traced);
/* Adds the last two kinds of event, which a debugger needs. */
NerveStatus nerve_trace_entries(NerveWorld* world, bool traced);

/* ---- Changing considerations and rules while the game runs ---- */

/* Each makes a new program, which the caller owns, and leaves `program` as it is. `consideration` is a node as in the
 * project file, such as {"id": "thirst", "type": "curve", "input": "thirst"}. A `use` can name only
 * what is in the export, which has those presets that the project uses. `error` may be null. */
NerveStatus nerve_program_add_consideration(const NerveProgram* program, const char* graph, const char* choice,
                                            const char* consideration, NerveProgram** changed, NerveError* error);
NerveStatus nerve_program_remove_consideration(const NerveProgram* program, const char* graph, const char* id,
                                               NerveProgram** changed, NerveError* error);
/* `nodes` is a list of nodes as in the project file: the rule, and then those below it. It goes below the node `rules`,
 * before the rule `before`, or last if that is null. The graph must be one that only directors use. */
NerveStatus nerve_program_add_rule(const NerveProgram* program, const char* graph, const char* rules,
                                   const char* before, const char* nodes, NerveProgram** changed, NerveError* error);
NerveStatus nerve_program_remove_rule(const NerveProgram* program, const char* graph, const char* id,
                                      NerveProgram** changed, NerveError* error);

/* Moves the world to a program that those four made from the same export, or back to the first. All state, handles and
 * bindings carry over, and running actions run on. Watches belong to the old program, which may now be
 * destroyed, and so do snapshots if the rules differ. Not between begin and end. */
NerveStatus nerve_world_swap_program(NerveWorld* world, const NerveProgram* program);

/* Registers functions and kinds of consideration that the export lacks, in a new program for nerve_world_reload(). The
 * text has either list as in the project file, such as
 *   {"queries": [{"name": "smell", "type": "number"}],
 *    "considerations": [{"id": "stinks", "type": "curve", "input": "smell()"}]}
 * Implement a function with nerve_bind_query(). A consideration {"type": "use", ...} then applies the kind. */
NerveStatus nerve_program_declare(const NerveProgram* program, const char* declarations, NerveProgram** changed,
                                  NerveError* error);

/* ---- Saved games, which outlive changes to the export. Not between begin and end. ---- */

/* `size` gets the length of the text; with too small a buffer, or none, nothing is written and the status is
 * NERVE_ERROR_RANGE. A terminating zero follows if there is room. An agent's save lacks what it shares with others. */
NerveStatus nerve_agent_save(NerveWorld* world, NerveAgent agent, char* buffer, size_t capacity, size_t* size);
NerveStatus nerve_world_save(NerveWorld* world, char* buffer, size_t capacity, size_t* size);
/* The same content as bytes (CBOR), in less room. Every restore takes either form. */
NerveStatus nerve_agent_save_bytes(NerveWorld* world, NerveAgent agent, void* buffer, size_t capacity, size_t* size);
NerveStatus nerve_world_save_bytes(NerveWorld* world, void* buffer, size_t capacity, size_t* size);

/* Bind the actions first: each that was running gets NERVE_RESUME, or a last call with `must_end` if it has lost its
 * place. Those of a replaced agent get none. After an error the world is as it was. `error` may be null. */

/* Creates the entity, or overwrites it and keeps its handle. The world's time moves up to that of the save. */
NerveStatus nerve_agent_restore(NerveWorld* world, const char* json, size_t size, NerveAgent* agent, NerveError* error);
/* Replaces all agents and shared state; one whose kind is gone is dropped. Handles go stale: use nerve_find_agent(). */
NerveStatus nerve_world_restore(NerveWorld* world, const char* json, size_t size, NerveError* error);

typedef enum NerveCarry {
    NERVE_KEPT = 0,      /* carried over */
    NERVE_DEFAULTED = 1, /* new since the save, so it has its default */
    NERVE_DROPPED = 2,   /* removed, of another type now, or beyond a capacity */
    NERVE_RESTARTED = 3  /* a running branch that has changed */
} NerveCarry;

typedef struct NerveCarried {
    NerveCarry how;
    NerveEntity entity; /* after remapping; NERVE_NO_ENTITY for what is shared */
    const char* what;   /* such as "variable", "prop", "job" or "branch" */
    const char* name;
    const char* why; /* a sentence; empty for what is kept */
} NerveCarried;

typedef struct NerveRestoreOptions {
    /* Gives the id that a saved entity has now, or NERVE_NO_ENTITY if it is gone. Null to keep every id. */
    NerveEntity (*remap)(void* user, NerveEntity saved);
    /* Hears what became of each part of the save, once the restore has succeeded. May be null. */
    void (*report)(void* user, const NerveCarried* carried);
    void* user;
} NerveRestoreOptions;

/* The two above, with options, which may be null. */
NerveStatus nerve_agent_restore_with(NerveWorld* world, const char* json, size_t size,
                                     const NerveRestoreOptions* options, NerveAgent* agent, NerveError* error);
NerveStatus nerve_world_restore_with(NerveWorld* world, const char* json, size_t size,
                                     const NerveRestoreOptions* options, NerveError* error);

/* Moves the world to any other export of its project, as a save and a restore would. Agents keep their handles, and
 * callbacks stay bound by name. Running actions run on: each gets NERVE_RESUME with its new `node`, or a last call.
 * Those calls already have the new program's handles, or the id 0 for an action that it lacks. Find your other handles
 * and members again, and make your watches anew; the old program may then be destroyed. Of `options`, which may be
 * null, only `report` is used. */
NerveStatus nerve_world_reload(NerveWorld* world, const NerveProgram* program, const NerveRestoreOptions* options,
                               NerveError* error);

/* ---- Rewinding. Not between begin and end. ---- */

/* Equal for equal states, on every platform, whatever handles the agents have. */
NerveStatus nerve_world_hash(NerveWorld* world, uint64_t* hash);
/* The whole state, for this export and this version of the library only: it is no save game. `size` gets the bytes
 * needed; with too small a buffer, or none, nothing is written and the status is NERVE_ERROR_RANGE. */
NerveStatus nerve_world_snapshot(NerveWorld* world, void* buffer, size_t capacity, size_t* size);
/* Handles mean again what they meant at the snapshot. No action is called: the game rewinds its own side. */
NerveStatus nerve_world_roll_back(NerveWorld* world, const void* snapshot, size_t size);

#ifdef __cplusplus
}
#endif

#endif
