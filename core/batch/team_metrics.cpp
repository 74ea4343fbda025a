#include "core/batch/team_metrics.h"

namespace nerve::batch {

std::vector<Metric> builtInMetrics(const std::vector<std::string>& teams) {
    std::vector<Metric> metrics{{"ticks", Unit::number, "How long the run lasts."}};
    for (const std::string& team : teams) {
        metrics.push_back({team + ".wins", Unit::rate, "The run ends with its enemies gone."});
        metrics.push_back({team + ".survives", Unit::rate, "At least one of it is alive at the end."});
        metrics.push_back({team + ".deaths", Unit::share, "The share of it that dies."});
        metrics.push_back({team + ".flees", Unit::rate, "At least one of it flees."});
        metrics.push_back(
            {team + ".emergency", Unit::share, "The share of its agents' time that is spent in an emergency."});
        metrics.push_back({team + ".switches", Unit::number, "An agent's changes of decision in 100 ticks."});
    }
    return metrics;
}

TeamMetrics::TeamMetrics(const sim::Stage& stage, const std::vector<std::string>& teams) : m_teams(teams.size()) {
    for (const std::string& team : stage.teams) {
        const auto found = std::ranges::find(teams, team);
        m_places.push_back(found == teams.end() ? -1 : static_cast<int>(found - teams.begin()));
    }
}

void TeamMetrics::enrol(const sim::State& state) {
    m_members.resize(state.bodies.size(), -1);
    for (std::size_t entity = 0; const sim::Body& body : state.bodies)
        if (int& place = m_members[entity++]; place < 0 && body.present && body.isAgent() && body.team >= 0)
            place = m_places[body.team];
}

void TeamMetrics::follow(const debug::Probe& probe, int entity, const Moment& moment) {
    if (m_members[entity] < 0)
        return;
    Counts& team = m_teams[m_members[entity]];
    ++team.turns;
    team.inEmergency += probe.isInEmergency(entity) ? 1 : 0;
    team.switches += moment.hasSwitched ? 1 : 0;
    team.hasFled = team.hasFled || probe.run().state().bodies[entity].intent.deed == sim::Deed::flee;
}

std::vector<std::optional<double>> TeamMetrics::results(const sim::State& state) const {
    std::vector<std::optional<double>> values{state.tick + 1};
    const auto ratio = [](double part, double whole) { return whole > 0 ? std::optional(part / whole) : std::nullopt; };
    for (int place = 0; place < std::ssize(m_teams); ++place) {
        double members = 0;
        double dead = 0;
        bool stands = false;
        for (std::size_t entity = 0; entity < m_members.size(); ++entity) {
            const sim::Body& body = state.bodies[entity];
            members += m_members[entity] == place ? 1 : 0;
            dead += m_members[entity] == place && !body.alive ? 1 : 0;
            stands = stands || (body.isLivingAgent() && body.team >= 0 && m_places[body.team] == place);
        }
        const Counts& team = m_teams[place];
        const auto rate = [&](bool isSo) { return members > 0 ? std::optional(isSo ? 1.0 : 0.0) : std::nullopt; };
        values.insert(values.end(), {rate(stands && state.outcome.kind == sim::OutcomeKind::victory),
                                     rate(dead < members), ratio(dead, members), rate(team.hasFled),
                                     ratio(team.inEmergency, team.turns), ratio(100 * team.switches, team.turns)});
    }
    return values;
}

} // namespace nerve::batch
