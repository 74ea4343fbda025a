// Squads of five that take turns at a claim under their team brains, in a small army and a large one.
#include "core/project/project_file.h"
#include "tests/benchmarks/hosted.h"

#include <benchmark/benchmark.h>

#include <algorithm>
#include <ctime>

namespace nerve::bench {
namespace {

constexpr std::size_t squadSize = 5;

Project squadProject() {
    return *readProject(R"({"format": "nerve-project", "version": 1,
        "vocabulary": {"jobs": [{"name": "shoot"}]},
        "graphs": [
            {"name": "work", "root": "queue", "nodes": [
                {"id": "queue", "type": "jobs", "children": ["shoot"]},
                {"id": "shoot", "type": "job", "job": "shoot", "children": ["turn"]},
                {"id": "turn", "type": "claim", "name": "shooter", "scope": "squad", "capacity": 2,
                 "when_denied": "wait", "children": ["burst"]},
                {"id": "burst", "type": "wait", "duration": 3}]},
            {"name": "lead", "root": "each", "nodes": [
                {"id": "each", "type": "for_each", "each": "m in members where m.idle", "children": ["send"]},
                {"id": "send", "type": "post_job", "job": "shoot", "to": "m"}]}],
        "brains": [{"name": "soldier", "graphs": ["work"]},
                   {"name": "lead", "team": true, "graphs": ["lead"],
                    "insights": [{"name": "idle", "type": "bool", "value": "count(jobs) == 0"}]}],
        "kinds": [{"name": "soldier", "brain": "soldier"}, {"name": "lead", "brain": "lead", "prop_capacity": 8}]})");
}

class Army : public Hosted {
public:
    explicit Army(std::size_t count) : Hosted(squadProject(), count), m_leads(count / squadSize) {
        for (std::size_t i = 0; i < m_leads.size(); ++i)
            nerve_agent_create(world.get(), nerve_find_kind(program.get(), "lead"), count + i, &m_leads[i]);
        for (std::size_t i = 0; i < count; ++i)
            nerve_set(world.get(), agents[i], nerve_find_fact(program.get(), "squad"),
                      nerve_entity(count + i % m_leads.size()));
    }

    // In nanoseconds of CPU time for each agent and round. The first round only takes the cache over.
    double play() {
        constexpr int rounds = 8;
        round();
        const std::clock_t start = std::clock();
        for (int i = 0; i < rounds; ++i)
            round();
        return 1e9 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC / rounds /
               static_cast<double>(agents.size());
    }

    bool hasTwoShootersASquad() const {
        std::size_t count = 0;
        nerve_claims(world.get(), nullptr, 0, &count);
        return count == 2 * m_leads.size();
    }

private:
    void round() {
        ++m_time;
        for (const NerveAgent lead : m_leads)
            nerve_tick_team(world.get(), lead, m_time);
        tickAll(m_time);
    }

    std::vector<NerveAgent> m_leads;
    std::int64_t m_time = 0;
};

void squads(benchmark::State& state) {
    Army small(1000);
    Army large(10000);
    std::vector<std::array<double, 3>> turns;
    while (state.KeepRunning()) {
        const double ofSmall = small.play();
        const double ofLarge = large.play();
        turns.push_back({ofLarge / ofSmall, ofSmall, ofLarge});
    }
    if (!small.hasTwoShootersASquad() || !large.hasTwoShootersASquad())
        return state.SkipWithError("the claims are not shared out");
    std::sort(turns.begin(), turns.end());
    const auto& [ratio, ofSmall, ofLarge] = turns[turns.size() / 2];
    state.counters["ratio"] = ratio;
    state.counters["ns_1000"] = ofSmall;
    state.counters["ns_10000"] = ofLarge;
}

BENCHMARK(squads)->Name("squads")->Unit(benchmark::kMillisecond);

} // namespace
} // namespace nerve::bench
