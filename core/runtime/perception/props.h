// One agent's table of props.
#pragma once

#include "core/runtime/thought.h"

namespace nerve::runtime {

template <class Enum>
expr::Cell memberCell(Enum member) {
    return expr::numberCell(static_cast<double>(member));
}

inline bool hasStatus(const expr::Cell* prop, PropStatus status) {
    return prop[propStatusCell] == memberCell(status);
}

// Between two teams, either of which may be absent.
Faction factionOf(const Schema& schema, expr::Cell mine, expr::Cell theirs);

// The agent's prop of the entity, or null.
expr::Cell* findProp(const Agent& agent, std::uint64_t entity);

class Props {
public:
    explicit Props(Thought& thought)
        : m_thought(thought), m_place(thought.brain.props), m_count(thought.cells[m_place.cell].bits) {}

    std::uint32_t size() const { return static_cast<std::uint32_t>(m_count); }
    expr::Cell* operator[](std::uint32_t index) const { return m_thought.cells + m_place.row(index); }

    // The capacity must not be 0. The table may then hold one too many, until one of the two `keep`s is called.
    expr::Cell* add(std::uint64_t entity);
    // The same, for one that was not seen: it is taken to be alive, and its other attributes are absent.
    expr::Cell* addUnknown(std::uint64_t entity);
    // Scores the last prop, and evicts the least salient of all, if there are too many.
    void keepMostSalient();
    // The same, but the last prop stays: the host has yet to fill it in.
    void keepNewest();
    // The others keep their order.
    void remove(const expr::Cell* prop);

    // Copies all that can be seen of the entity, and leaves the status to the next.
    void see(expr::Cell* prop, const Agent& other) const;
    // Acknowledges one that is in view, unless the brain's test holds it back.
    void judge(expr::Cell* prop) const;
    // Sees it, without that test.
    void acknowledge(expr::Cell* prop, const Agent& other) const;
    void setStatus(expr::Cell* prop, PropStatus status) const;
    // Orphans it at a place that was learnt at `time`, and starts its timeout anew. A glimpse is not enough for that
    // if the brain has yet to acknowledge it.
    void relocate(expr::Cell* prop, const expr::Cell* position, std::uint64_t flags, expr::Cell time) const;
    // Brings up to date what follows from the agent's own place and the time.
    void refresh(expr::Cell* prop) const;
    void setFaction(expr::Cell* prop) const;
    bool passes(expr::Expression test, const expr::Cell* prop) const;

private:
    void evictAmong(std::uint32_t count);

    Thought& m_thought;
    const TablePlace& m_place;
    std::uint64_t& m_count;
};

} // namespace nerve::runtime
