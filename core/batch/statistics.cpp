#include "core/batch/statistics.h"

#include <boost/math/distributions/students_t.hpp>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace nerve::batch {
namespace {

// The normal distribution's, for 95% on two sides.
constexpr double z = 1.959963984540054;

template <class Before>
void keep(std::vector<Outlier>& list, Outlier run, Before before) {
    if (list.size() == Tally::outliersKept && !before(run.value, list.back().value))
        return;
    list.insert(std::ranges::upper_bound(list, run.value, before, &Outlier::value), run);
    list.resize(std::min(list.size(), Tally::outliersKept));
}

// Up to 1.
Estimate within(const Estimate& estimate, double least) {
    return {estimate.count, estimate.mean, std::max(estimate.low, least), std::min(estimate.high, 1.0)};
}

// Runs that are all alike show no spread, yet as many others may lie at either end as Wilson's interval allows.
Estimate ofShares(const Estimate& estimate, double least) {
    if (estimate.low < estimate.high)
        return within(estimate, least);
    const double unseen = z * z / (static_cast<double>(estimate.count) + z * z);
    return {estimate.count, estimate.mean, estimate.mean - unseen * (estimate.mean - least),
            estimate.mean + unseen * (1 - estimate.mean)};
}

} // namespace

void Tally::add(double value, std::uint64_t seed) {
    const double before = m_count == 0 ? value : m_sum / static_cast<double>(m_count);
    m_sum += value;
    const double mean = m_sum / static_cast<double>(++m_count);
    m_squares += (value - before) * (value - mean);
    keep(m_lowest, {value, seed}, std::less());
    keep(m_highest, {value, seed}, std::greater());
    if (m_count == 1 || std::abs(value - mean) < std::abs(m_typical.value - mean))
        m_typical = {value, seed};
}

Estimate Tally::byStudent() const {
    const auto count = static_cast<double>(m_count);
    const double mean = m_count == 0 ? 0 : m_sum / count;
    if (m_count < 2)
        return {m_count, mean, -HUGE_VAL, HUGE_VAL};
    const double half =
        quantile(boost::math::students_t(count - 1), 0.975) * std::sqrt(std::max(0.0, m_squares) / (count - 1) / count);
    return {m_count, mean, mean - half, mean + half};
}

Estimate Tally::estimate(Unit unit) const {
    if (unit == Unit::rate && m_count > 0) {
        const auto count = static_cast<double>(m_count);
        const double rate = m_sum / count;
        const double centre = (m_sum + z * z / 2) / (count + z * z);
        const double half = z * std::sqrt(std::max(0.0, count * rate * (1 - rate)) + z * z / 4) / (count + z * z);
        return {m_count, rate, rate == 0 ? 0 : centre - half, rate == 1 ? 1 : centre + half};
    }
    return unit == Unit::share ? ofShares(byStudent(), 0) : byStudent();
}

// Half a pair is added to each of the four ways in which two rates can fall, so no interval is empty.
Estimate Tally::estimateOfDifference(Unit unit) const {
    if (unit != Unit::rate || m_count == 0)
        return unit == Unit::share ? ofShares(byStudent(), -1) : byStudent();

    const auto count = static_cast<double>(m_count);
    const double unlike = std::round(m_squares + m_sum * m_sum / count) + 1;
    const double centre = m_sum / (count + 2);
    const double half = z * std::sqrt(unlike - m_sum * m_sum / (count + 2)) / (count + 2);
    return within({m_count, m_sum / count, centre - half, centre + half}, -1);
}

std::string describe(double value, Unit unit, bool isDifference) {
    const double shown = unit == Unit::number ? value : 100 * value;
    const double size = std::abs(shown);
    const std::string digits =
        unit != Unit::number || (size >= 10 && size < 1e15) ? fmt::format("{:.1f}", size) : fmt::format("{:.3g}", size);
    const bool isZero = digits.find_first_not_of("0.") == std::string::npos;
    return (isZero ? "" : shown < 0 ? "-" : isDifference ? "+" : "") + digits + (unit == Unit::number ? "" : "%");
}

std::string describe(const Estimate& estimate, Unit unit, bool isDifference) {
    if (estimate.count == 0)
        return "no value";
    const auto text = [&](double value) { return describe(value, unit, isDifference); };
    return std::isfinite(estimate.low)
               ? fmt::format("{} ({} to {})", text(estimate.mean), text(estimate.low), text(estimate.high))
               : text(estimate.mean);
}

} // namespace nerve::batch
