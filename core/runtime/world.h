// A running program: its agents and the state that they share.
#pragma once

#include "core/runtime/perception/earshot.h"
#include "core/runtime/perception/space_index.h"
#include "core/runtime/population.h"
#include "core/runtime/squads/ledger.h"
#include "core/runtime/squads/roster.h"
#include "core/runtime/thought.h"

#include <atomic>

namespace nerve::runtime {

// Outside a tick every cell that is only scratch is absent, so a save can hold all that the hash sees.
class World {
public:
    World(const Program& program, const Allocator& memory, Host& gameHost)
        : allocator(memory), host(gameHost), population(program, memory), shared(memory), space(memory),
          earshot(memory), ledger(memory), m_roster(memory), m_posters(memory) {}

    // Must succeed before any other use. These three fail if the host has no memory.
    bool create(std::uint64_t seed);
    Agent* addAgent(std::uint32_t kind, std::uint64_t entity);
    bool makeRoomFor(std::size_t agents, const Program& running);

    void removeAgent(Agent& agent);
    // Gives the state of an agent of another population to the entity, which is added if it is new. Null if the host
    // has no memory.
    Agent* takeOver(Agent& other);
    // After its position was written.
    void noteMove(const Agent& agent);
    // After its facts or variables were written, on whichever thread.
    void noteStanding(const Agent& agent, const Standing& before) {
        if (before != standingOf(program().schema, agent.cells))
            noteRegrouping();
    }
    const Roster& currentRoster();
    void passThrough(const Agent& agent, const expr::Cell* point);
    // After the whole population was replaced.
    void indexAfresh();

    const Program& program() const { return population.program(); }
    // The block of a space, as the agent sees it.
    expr::Cell* blockOf(const Agent& agent, expr::Space which) const;
    Thought thoughtOf(const Agent& agent, const expr::Code& code) {
        const Schema& schema = program().schema;
        return {schema,
                {&shared[0], schema.newTeam.empty() ? nullptr : blockOf(agent, expr::Space::team), &ledger},
                host,
                agent,
                code};
    }
    Thought thoughtOf(const Agent& agent) { return thoughtOf(agent, agent.brain->code); }

    void begin(double time);
    // Events, perception, assessments, graphs. A dead agent only ends its actions. Gives the first graph's result.
    Result think(Agent& agent);
    void end();

    void post(const Agent& agent, std::uint32_t event, const expr::Cell* arguments) const;

    const Allocator allocator;
    Host& host;
    Population population;
    HostArray<expr::Cell> shared; // the world's block, one for each team, and one for those without a team
    SpaceIndex space;             // empty unless some brain has props
    Earshot earshot;
    Ledger ledger;

private:
    void computeTeamValues();
    void commit(Agent& agent);
    void rereadClaims(Agent& agent);
    void noteRegrouping() { m_rosterIsStale = m_claimsMayHaveLapsed = true; }

    Roster m_roster;
    std::atomic<bool> m_rosterIsStale{true};
    std::atomic<bool> m_claimsMayHaveLapsed{false};
    void deliverJobs(const Agent& agent) const;

    // The agents with something in their outbox. Threads append to it, so it has room for all.
    HostArray<std::uint32_t> m_posters;
    std::atomic<std::uint32_t> m_posterCount{0};
};

} // namespace nerve::runtime
