// Samples the numbers that plots and CSV files show.
#pragma once

#include "core/debug/probe.h"
#include "core/debug/watching.h"

namespace nerve::debug {

// Those of the assessments that some brain keeps, the attributes and variables, the scores, and the props' status.
std::vector<SeriesInfo> listSeries(Probe& probe);
// Fails if no agent can evaluate it, or if its values cannot be plotted.
Checked<SeriesInfo> seriesOfExpression(const Probe& probe, const std::string& expression);

class Sampler {
public:
    explicit Sampler(const Watching& watching);

    void begin(Probe& probe);
    bool listens() const { return !m_reasoners.empty(); }
    void hear(const NerveTraceEvent& event);
    // After the tick.
    void sample(int agent, std::vector<Sample>& samples);

private:
    struct Source {
        std::string series;
        const NerveWatch* watch = nullptr;
        std::string rows;
    };

    const std::vector<Source>& sourcesOf(int agent);

    std::vector<std::string> m_names;
    bool m_everySeries;
    std::vector<std::string> m_reasoners;
    Probe* m_probe = nullptr;
    std::uint64_t m_serial = 0;
    std::map<int, std::vector<Source>> m_sources; // by kind
    std::map<int, std::vector<Sample>> m_scores;  // of this tick, by agent
};

} // namespace nerve::debug
