#include "core/runtime/perception/eyes.h"

#include "core/expr/math.h"

namespace nerve::runtime {
namespace {

// A point exactly on a cone's edge is inside, whichever way the last digit was rounded.
constexpr double edgeTolerance = 1e-12;
constexpr double endless = std::numeric_limits<double>::infinity();

Eyes::Point pointIn(const expr::Cell* cells) {
    return {cells[0].number(), cells[1].number(), cells[2].number()};
}

} // namespace

using expr::Cell;

Eyes::Eyes(Thought& thought)
    : m_thought(thought), m_position(pointIn(thought.cells + positionCell)),
      m_facing(pointIn(thought.cells + facingCell)),
      m_facingSquared(m_facing[0] * m_facing[0] + m_facing[1] * m_facing[1] + m_facing[2] * m_facing[2]),
      m_byTiles(thought.world[expr::tileDistanceCell].isTrue()) {
    for (const Senses::Cone& cone : thought.brain.senses.cones) {
        const double range = thought.evaluate(cone.range).number();
        const double halfAngle = thought.evaluate(cone.halfAngle).number();
        if (range > 0 && halfAngle >= 0) {
            const double dwell = thought.evaluate(cone.dwell).number();
            const double cosine = halfAngle >= 180 ? -endless
                                  : cone.cosine    ? *cone.cosine
                                                   : math::cosDegrees(halfAngle);
            m_cones[m_coneCount++] = {range, cosine - edgeTolerance, dwell > 0 ? dwell : 0};
            m_hasDwell = m_hasDwell || dwell > 0;
            m_longest = std::max(m_longest, range);
        }
    }
}

View Eyes::aimAt(const Cell* point) const {
    const Bearing bearing = bearingOf(pointIn(point));
    std::uint64_t flags = 0;
    double dwell = endless;
    for (const Cone& cone : std::span(m_cones).first(m_coneCount)) {
        const bool holds = cone.holds(bearing);
        flags |= inRange * (bearing.distance <= cone.range) | inCone * holds;
        if (m_hasDwell && holds)
            dwell = std::min(dwell, cone.dwell);
    }
    return {flags, dwell == endless ? 0 : dwell};
}

bool Eyes::hasClearView(const Cell* point) const {
    const Cell* const own = m_thought.cells + positionCell;
    std::array ends{own[0], own[1], own[2], point[0], point[1], point[2]};
    m_thought.answer(lineOfSightQuery, ends.data(), ends.data());
    return ends[0].isTrue();
}

View Eyes::lookAt(const Cell* point) const {
    View view = aimAt(point);
    if (view.isInCone() && hasClearView(point))
        view.flags = visible;
    return view;
}

} // namespace nerve::runtime
