#include "core/lab/tallies.h"

namespace nerve::lab {

using expr::Cell;
using expr::numberCell;

Cell Tallies::Tally::add(CompiledMeasure::Take take, const std::array<Cell, 3>& value, int tick) {
    const double number = value[0].number();
    switch (take) {
    case CompiledMeasure::last:
        return value[0];
    case CompiledMeasure::first:
        if (!result.exists() && value[0].isTrue())
            result = numberCell(tick);
        return result;
    case CompiledMeasure::count:
        return numberCell(total += value[0].isTrue() ? 1 : 0);
    case CompiledMeasure::longest:
        count = value[0].isTrue() ? count + 1 : 0;
        return numberCell(total = std::max(total, count));
    case CompiledMeasure::changes:
        total += before && *before != value ? 1 : 0;
        before = value;
        return numberCell(total);
    case CompiledMeasure::sum:
    case CompiledMeasure::mean:
        total += value[0].exists() ? number : 0;
        count += value[0].exists() ? 1 : 0;
        return numberCell(take == CompiledMeasure::sum ? total : total / count);
    case CompiledMeasure::min:
    case CompiledMeasure::max:
        if (value[0].exists() && (!result.exists() || (number < result.number()) == (take == CompiledMeasure::min)))
            result = value[0];
        return result;
    }
    return result;
}

void Tallies::follow(int tick) {
    for (std::size_t i = 0; i < m_tallies.size(); ++i) {
        const CompiledMeasure& measure = m_plan.measures[i];
        m_observer.measure(i) = m_tallies[i].add(measure.take, m_observer.evaluate(measure.of, measure.type), tick);
    }
}

std::vector<std::optional<double>> Tallies::results() const {
    std::vector<std::optional<double>> all(m_tallies.size());
    for (std::size_t i = 0; i < all.size(); ++i)
        if (const Cell cell = m_observer.measure(i); cell.exists())
            all[i] = cell.number();
    return all;
}

} // namespace nerve::lab
