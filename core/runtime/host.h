// What the runtime asks of whoever runs it.
#pragma once

#include "core/runtime/agent.h"

namespace nerve::runtime {

enum class ActionPhase : std::uint8_t { start, update, abort, resume, windDown };

struct ActionTerms {
    bool mayWindDown = false;
    expr::Cell reason = expr::absent; // from the host
};

// Room for the answer to a query of places.
class PlaceList;

// A query that may have to wait.
struct Asking {
    ActionPhase phase = ActionPhase::start;
    std::uint64_t ticket = 0;
    PlaceList* places = nullptr;
    bool pending = false; // from the host
};

struct TraceEvent {
    enum class Kind : std::uint8_t {
        ticked,
        aborted,
        appraised,
        scored,
        chosen,
        acted,
        asked,
        fired,
        posted,
        unlocked,
        assessed,
        entered
    };

    Kind kind = Kind::ticked;
    std::uint32_t node = 0;
    Result result = Result::success;
    // Of a consideration: base, multiplier and priority. Of a choice: its utility, whether vetoed, and its priority.
    std::array<expr::Cell, 3> numbers{expr::absent, expr::absent, expr::absent};
    std::uint32_t reasoner = 0;
    std::uint32_t row = nowhere;
    expr::Cell label = expr::absent;
    expr::Type labelType;
    const char* name = nullptr; // of an action, a query, a job or a flag
    ActionPhase phase = ActionPhase::start;
    const expr::Cell* arguments = nullptr; // of an action
};

// A call of an action, or with `isEvent` an event that was emitted.
struct Deed {
    bool isEvent = false;
    std::uint32_t index = 0;
    std::uint32_t node = 0;
    const expr::Cell* arguments = nullptr;
    ActionPhase phase = ActionPhase::start;
    Result result = Result::success;
};

// What a director asks of the game.
struct Effect {
    enum Type : std::uint8_t { spawn, placeItem, despawn };

    Type type = spawn;
    std::uint32_t node = 0;
    std::uint32_t kind = nowhere;
    expr::Cell team = expr::absent;
    std::array<expr::Cell, 3> position{};
    expr::Cell entity = expr::absent;
};

class Host {
public:
    // Arguments and outputs are packed cells in the order of the signature; an abort or a resume has none. `skipped`
    // means that the host does not carry this action out. Without terms an abort is the last call.
    virtual Result act(const Agent& agent, ActionPhase phase, std::uint32_t action, std::uint32_t node,
                       const expr::Cell* arguments, expr::Cell* outputs, ActionTerms* terms = nullptr) = 0;
    // False if the host does not answer this query. `answer` may overlap `arguments`.
    virtual bool answer(const Agent& agent, std::uint32_t query, const expr::Cell* arguments, expr::Cell* answer,
                        Asking& asking) = 0;
    virtual void trace(const Agent& agent, const TraceEvent& event) = 0;
    virtual void list(const Deed& deed) = 0;
    // False if the host has no room for another.
    virtual bool ask(const Agent& director, const Effect& effect) = 0;

    // The host wants a list of deeds, and will carry out afterwards what has neither a callback nor a stand-in.
    bool listing = false;
    bool tracesEntries = false;

protected:
    ~Host() = default;
};

} // namespace nerve::runtime
