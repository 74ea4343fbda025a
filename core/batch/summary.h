// What the runs of a batch come to. Its size does not grow with them, and a copy is a snapshot.
#pragma once

#include "core/base/hash.h"
#include "core/batch/result.h"

#include <map>

namespace nerve::batch {

// The findings of one fault, kind and node, and the first run that has it.
struct Pattern {
    Finding first;
    std::size_t arm = 0;
    std::uint64_t seed = 0;
    std::uint64_t runs = 0;
};

class Summary {
public:
    explicit Summary(std::shared_ptr<const Outline> outline);

    // In the order of their indices, so that no sum depends on who ran what.
    void add(const RunResult& result);

    const Outline& outline() const { return *m_outline; }
    std::uint64_t runs() const { return m_runs; }
    std::uint64_t hash() const { return m_hash.value(); }

    const Tally& tally(std::size_t arm, std::size_t metric) const { return m_arms[arm].values[metric]; }
    Estimate estimate(std::size_t arm, std::size_t metric) const;
    // These are of the arm's value less its reference's, and it must have one.
    const Tally& differences(std::size_t arm, std::size_t metric) const { return m_arms[arm].differences[metric]; }
    Estimate difference(std::size_t arm, std::size_t metric) const;
    // The seeds on which the two differ at all, the furthest apart first.
    std::vector<Outlier> furthestApart(std::size_t arm, std::size_t metric) const;
    // The arms that have a reference, the furthest from it first.
    std::vector<std::size_t> ranking(std::size_t metric) const;

    bool hasRun(std::size_t node) const { return m_ran[node]; }
    // By fault, and then the most frequent first. Nodes below one that never runs are left out.
    std::vector<Pattern> patterns() const;

private:
    struct OfArm {
        std::vector<Tally> values;
        std::vector<Tally> differences;
        std::optional<std::uint64_t> lastSeed;
        std::vector<std::optional<double>> last;
    };

    void addFindings(const RunResult& result, std::size_t arm, std::uint64_t seed);

    std::shared_ptr<const Outline> m_outline;
    std::uint64_t m_runs = 0;
    Hash m_hash;
    std::vector<OfArm> m_arms;
    std::map<std::tuple<Fault, std::string, std::string>, Pattern> m_patterns;
    std::vector<bool> m_ran;
    std::map<int, Pattern> m_passedOver; // by node
};

} // namespace nerve::batch
