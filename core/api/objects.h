// What the API's opaque pointers point to.
#pragma once

#include "core/api/tap.h"
#include "core/project/project.h"
#include "core/runtime/world.h"

#include <nerve.h>

namespace nerve::api {

std::vector<std::uint32_t> factIdsOf(const runtime::Program& compiled);

} // namespace nerve::api

struct NerveProgram {

    nerve::runtime::Program compiled;
    std::uint64_t fingerprint = 0; // of the export and the changes to its rules, whatever considerations have changed
    nerve::Project source;
    std::uint64_t family = fingerprint; // of the export alone
    std::vector<std::uint32_t> factIds = nerve::api::factIdsOf(compiled);
};

struct NervePlaceList {
    const nerve::expr::Scope& scope;
    nerve::runtime::PlaceList& list;
    const nerve::runtime::Agent& agent;
    nerve::api::Tap* tap;
};

// Joins the runtime to the game's callbacks.
struct NerveWorld final : nerve::runtime::Host {
    template <class Function>
    struct Binding {
        Function function = nullptr;
        void* user = nullptr;
    };

    NerveWorld(const NerveProgram& running, const nerve::runtime::Allocator& allocator)
        : program(&running), state(running.compiled, allocator, *this), actions(allocator), queries(allocator) {}

    nerve::runtime::Result act(const nerve::runtime::Agent& agent, nerve::runtime::ActionPhase actionPhase,
                               std::uint32_t action, std::uint32_t node, const nerve::expr::Cell* arguments,
                               nerve::expr::Cell* outputs, nerve::runtime::ActionTerms* terms) override;
    bool answer(const nerve::runtime::Agent& agent, std::uint32_t query, const nerve::expr::Cell* arguments,
                nerve::expr::Cell* answer, nerve::runtime::Asking& asking) override;
    void trace(const nerve::runtime::Agent& agent, const nerve::runtime::TraceEvent& event) override;
    void list(const nerve::runtime::Deed& deed) override;
    bool ask(const nerve::runtime::Agent& director, const nerve::runtime::Effect& effect) override;

    // `calling` is a call outside a tick that may reach the game's callbacks, which must not change the world.
    enum class Phase { open, ticking, calling };

    const NerveProgram* program;
    nerve::runtime::World state;
    nerve::runtime::HostArray<Binding<NerveActionFn>> actions;
    nerve::runtime::HostArray<Binding<NerveQueryFn>> queries;
    Binding<NerveTraceFn> tracer;
    nerve::api::Tap* tap = nullptr; // null unless a link is listening
    bool hasLink = false;
    Phase phase = Phase::open;
    // While a turn is taken: the room for its events, and how many there were.
    std::span<NerveTurnEvent> turn;
    std::size_t turnEvents = 0;
    // The same while a director ticks.
    std::span<NerveEffect> effects;
    std::size_t effectCount = 0;
};

namespace nerve::api {

enum class Access { read, change };

inline NerveStatus admit(const NerveWorld* world, Access access) {
    return !world                                                                ? NERVE_ERROR_ARGUMENT
           : access == Access::change && world->phase != NerveWorld::Phase::open ? NERVE_ERROR_PHASE
                                                                                 : NERVE_OK;
}

// Runs `body(agent)` if the world, the phase and the handle are all right.
template <class Body>
NerveStatus withAgent(NerveWorld* world, NerveAgent handle, Access access, Body body) {
    if (const NerveStatus status = admit(world, access); status != NERVE_OK)
        return status;
    runtime::Agent* const agent = world->state.population.find(handle.index, handle.generation);
    if (!agent)
        return NERVE_ERROR_STALE;
    if (access == Access::change)
        world->state.earshot.noteChange(*agent);
    return body(*agent);
}

// Tells the tap of a call that has succeeded, and passes the status on.
inline NerveStatus tapped(const NerveWorld* world, NerveStatus status, Call call, NerveEntity entity,
                          std::uint32_t id = 0, std::uint32_t number = 0, Tap::Values values = {},
                          Tap::Texts texts = {}) {
    if (world->tap && status == NERVE_OK) [[unlikely]]
        world->tap->called(call, entity, id, number, values, texts);
    return status;
}

// Gives every binding room, and no function.
template <class Binding>
bool makeBindings(runtime::HostArray<Binding>& bindings, std::size_t count) {
    if (!bindings.reserve(count))
        return false;
    bindings.resize(count);
    return true;
}

// Keeps the world from being changed while it lives.
class CallingOut {
public:
    explicit CallingOut(NerveWorld& world) : m_world(world), m_wasOpen(world.phase == NerveWorld::Phase::open) {
        if (m_wasOpen)
            world.phase = NerveWorld::Phase::calling;
    }
    CallingOut(const CallingOut&) = delete;
    CallingOut& operator=(const CallingOut&) = delete;
    ~CallingOut() {
        if (m_wasOpen)
            m_world.phase = NerveWorld::Phase::open;
    }

private:
    NerveWorld& m_world;
    bool m_wasOpen;
};

// Null if the handle is not one of the list's.
template <class List, class Handle>
auto itemOf(const List& list, Handle handle) -> decltype(&list[0]) {
    return handle.id - 1 < list.size() ? &list[handle.id - 1] : nullptr;
}

// Between a begin and an end of its own, for a brain that reads other agents.
NerveStatus tickAlone(NerveWorld* world, runtime::Agent& agent, std::int64_t time);

NerveStatus fail(NerveStatus status, std::string_view message, NerveError* error);

} // namespace nerve::api
