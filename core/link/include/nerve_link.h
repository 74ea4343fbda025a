/* The live link and captures: debug a game's AI in Nerve's editor, as it runs or afterwards. C99, and optional.
 *
 * A link notes all that goes into one world: facts, events, answers and the results of actions. It sends that to the
 * editor, or keeps it as a capture, or both. While it does neither, it notes nothing.
 *
 * No call waits for the editor. One that is slow, gone or talks nonsense is dropped, and the game's AI then runs on.
 *
 * Ownership. The caller owns the link, and destroys it before its world. A world has one link at most.
 * Threads. These calls count as calls on the world, and are not for use between nerve_begin() and nerve_end(). Agents
 * may still be ticked on any threads.
 * Memory. A link uses the heap, in ticks too.
 */
#ifndef NERVE_LINK_H
#define NERVE_LINK_H

#include <nerve.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct NerveLink NerveLink;

typedef struct NerveLinkConfig {
    size_t size;       /* sizeof(NerveLinkConfig) */
    bool capture;      /* keep the inputs, for nerve_link_write_capture() */
    int64_t keep_time; /* only those of at least this last span, in the project's time unit; 0 for all */
    size_t keep_bytes; /* beyond this the oldest are dropped anyhow; 0 for 256 MiB */
    /* Called inside nerve_link_update(), once the world has moved to an edit from the editor, as by
     * nerve_world_reload(). The game now owns `program`. It finds its handles and makes its watches anew, and may
     * destroy the old program. If this is null, edits are refused. */
    void (*reloaded)(void* user, NerveProgram* program);
    void* user;
} NerveLinkConfig;

/* `config` may be null. NERVE_ERROR_DUPLICATE if the world has a link. */
NerveStatus nerve_link_create(NerveWorld* world, const NerveLinkConfig* config, NerveLink** link);
void nerve_link_destroy(NerveLink* link);

/* ---- What the editor cannot know otherwise. Both are optional. ---- */

/* Call it before the entity's first tick. Without a name, it goes by its kind and its id. */
NerveStatus nerve_link_name(NerveLink* link, NerveEntity entity, const char* name);

typedef struct NerveLinkMap {
    uint32_t width, height; /* in tiles, up to 2048 each */
    const char* tiles;      /* row by row, without line ends: '#' is a wall, '~' water, and anything else floor */
    NerveVector origin;     /* the centre of the first tile. Rows run along x, on the project's ground plane */
    double tile_size;       /* 0 for 1 */
} NerveLinkMap;

/* The ground that the arena draws. The tiles are copied. */
NerveStatus nerve_link_map(NerveLink* link, const NerveLinkMap* map);

/* ---- The editor ---- */

#define NERVE_LINK_PORT 27320

/* Looks for the editor at this TCP port of 127.0.0.1, or with 0 at NERVE_LINK_PORT. nerve_link_update() tries once a
 * second for as long as there is none. NERVE_ERROR_NOT_FOUND if the library was built with NERVE_LINK_NO_SOCKETS. */
NerveStatus nerve_link_connect(NerveLink* link, uint16_t port);

/* A stream of bytes, whole and in order, whose far end the game joins to the editor's port. None of these may wait. */
typedef struct NerveLinkCarrier {
    /* Each gives how many bytes it took or filled in, which may be 0; or -1 if the connection has ended. */
    ptrdiff_t (*send)(void* user, const void* bytes, size_t size);
    ptrdiff_t (*receive)(void* user, void* buffer, size_t capacity);
    /* The link has given up on the editor, and waits for a new connection. May be null. */
    void (*hang_up)(void* user);
    void* user;
} NerveLinkCarrier;

/* In place of nerve_link_connect(). With a null `carrier`, the link has no editor any more. */
NerveStatus nerve_link_carry(NerveLink* link, const NerveLinkCarrier* carrier);

typedef enum NerveLinkState {
    NERVE_LINK_ALONE = 0,
    NERVE_LINK_ATTACHED = 1,
    NERVE_LINK_PAUSED = 2 /* by a breakpoint or the user: tick no agent in this frame, and go on calling */
} NerveLinkState;

/* Sends and receives. Call it once a frame, and often while the game waits for the player. A null link is alone. */
NerveLinkState nerve_link_update(NerveLink* link);

/* ---- Captures, which open as recordings. NERVE_ERROR_NOT_FOUND unless the config has `capture`. ---- */

/* Name the file *.nerve-capture. An old one is replaced only once the new one is whole. `error` may be null. */
NerveStatus nerve_link_write_capture(NerveLink* link, const char* path, NerveError* error);
/* The same bytes. `size` gets how many; with too small a buffer, or none, the status is NERVE_ERROR_RANGE. */
NerveStatus nerve_link_copy_capture(NerveLink* link, void* buffer, size_t capacity, size_t* size);

#ifdef __cplusplus
}
#endif

#endif
