// The metrics that every batch in the sandbox has.
#pragma once

#include "core/batch/result.h"
#include "core/debug/probe.h"

namespace nerve::batch {

// What is known of an agent who thinks, after a tick.
struct Moment {
    bool hasSwitched = false;
    bool wasInterrupted = false; // something that was running was aborted
};

// The length of the run, and then some for each of the teams.
std::vector<Metric> builtInMetrics(const std::vector<std::string>& teams);

class TeamMetrics {
public:
    // `teams` are those of the metrics.
    TeamMetrics(const sim::Stage& stage, const std::vector<std::string>& teams);

    // For each agent who thinks, after each tick.
    void follow(const debug::Probe& probe, int entity, const Moment& moment);
    // After each tick.
    void enrol(const sim::State& state);
    // In the order of builtInMetrics().
    std::vector<std::optional<double>> results(const sim::State& state) const;

private:
    struct Counts {
        double turns = 0;
        double inEmergency = 0;
        double switches = 0;
        bool hasFled = false;
    };

    std::vector<int> m_places; // of the stage's teams, among the metrics'
    std::vector<Counts> m_teams;
    std::vector<int> m_members; // by entity, the place of the team that it entered in; -1 for none
};

} // namespace nerve::batch
