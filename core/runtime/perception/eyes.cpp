#include "core/runtime/perception/eyes.h"

#include "core/expr/math.h"

#include <cmath>

namespace nerve::runtime {
namespace {

// A point exactly on a cone's edge is inside, whichever way the last digit was rounded.
constexpr double edgeTolerance = 1e-12;
// As the least cosine of a cone.
constexpr double allRound = -2;

} // namespace

using expr::Cell;

Eyes::Eyes(Thought& thought) : m_thought(thought) {
    for (const Senses::Cone& cone : thought.brain.senses.cones) {
        const double range = thought.evaluate(cone.range).number();
        const double halfAngle = thought.evaluate(cone.halfAngle).number();
        if (range > 0 && halfAngle >= 0) {
            const double dwell = thought.evaluate(cone.dwell).number();
            m_cones[m_coneCount++] = {range, halfAngle >= 180 ? allRound : math::cosDegrees(halfAngle),
                                      dwell > 0 ? dwell : 0};
            m_longest = std::max(m_longest, range);
        }
    }
}

View Eyes::aimAt(const Cell* point) const {
    const Cell* const own = m_thought.cells + positionCell;
    if (!own->exists() || !point->exists() || m_coneCount == 0)
        return {};
    const double distance = expr::distance(own, point, m_thought.world[expr::tileDistanceCell].isTrue());
    if (distance > m_longest)
        return {};
    std::optional<double> known;
    const auto cosine = [&] { return known ? *known : known.emplace(cosineTo(point)); };
    View view{inRange};
    for (const Cone& cone : std::span(m_cones).first(m_coneCount))
        if (distance <= cone.range && (cone.leastCosine == allRound || !(cosine() < cone.leastCosine - edgeTolerance)))
            view = {inRange | inCone, view.isInCone() ? std::min(view.dwell, cone.dwell) : cone.dwell};
    return view;
}

bool Eyes::hasClearView(const Cell* point) const {
    std::array<Cell, 6> ends{};
    std::copy_n(point, 3, std::copy_n(m_thought.cells + positionCell, 3, ends.begin()));
    m_thought.answer(lineOfSightQuery, ends.data(), ends.data());
    return ends[0].isTrue();
}

View Eyes::lookAt(const Cell* point) const {
    View view = aimAt(point);
    if (view.isInCone() && hasClearView(point))
        view.flags = visible;
    return view;
}

// 1, as for straight ahead, when either direction has no length.
double Eyes::cosineTo(const Cell* point) const {
    double dot = 0;
    double towardSquared = 0;
    double facingSquared = 0;
    for (std::uint32_t i = 0; i < 3; ++i) {
        const double toward = point[i].number() - m_thought.cells[positionCell + i].number();
        const double facing = m_thought.cells[facingCell + i].number();
        dot += toward * facing;
        towardSquared += toward * toward;
        facingSquared += facing * facing;
    }
    const double lengths = std::sqrt(towardSquared * facingSquared);
    return lengths > 0 ? dot / lengths : 1;
}

} // namespace nerve::runtime
