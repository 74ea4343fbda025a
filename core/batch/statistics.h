// Means with their 95% confidence intervals, in constant memory.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace nerve::batch {

enum class Unit {
    number,
    share, // from 0 to 1 in each run
    rate,  // 0 or 1 in each run
};

struct Estimate {
    std::uint64_t count = 0; // the runs that had a value; with none, the rest means nothing
    double mean = 0;
    // Infinite while there are too few runs to tell.
    double low = 0;
    double high = 0;

    bool excludes(double value) const { return value < low || value > high; }
};

struct Outlier {
    double value = 0;
    std::uint64_t seed = 0;
};

class Tally {
public:
    static constexpr std::size_t outliersKept = 5;

    void add(double value, std::uint64_t seed);

    // A rate has Wilson's interval, and the others Student's.
    Estimate estimate(Unit unit) const;
    // Of a tally of the differences between pairs. For rates the interval is Agresti and Min's.
    Estimate estimateOfDifference(Unit unit) const;
    // The most extreme first, and among equals the earliest.
    const std::vector<Outlier>& lowest() const { return m_lowest; }
    const std::vector<Outlier>& highest() const { return m_highest; }
    // A run that stands for the mean: one that lay near it when it was added. There must be one.
    const Outlier& typical() const { return m_typical; }

private:
    Estimate byStudent() const;

    std::uint64_t m_count = 0;
    double m_sum = 0;
    double m_squares = 0; // of the distances from the mean
    std::vector<Outlier> m_lowest;
    std::vector<Outlier> m_highest;
    Outlier m_typical;
};

// "72.5%" or "31.4"; a difference has its sign.
std::string describe(double value, Unit unit, bool isDifference = false);
// "72.5% (66.0% to 78.2%)"
std::string describe(const Estimate& estimate, Unit unit, bool isDifference = false);

} // namespace nerve::batch
