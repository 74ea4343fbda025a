#include "core/runtime/perception/eyes.h"

#include "core/expr/math.h"

#include <limits>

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
      m_facing(pointIn(thought.cells + facingCell)), m_facingSquared(dot(m_facing, m_facing)),
      m_byTiles(thought.world[expr::tileDistanceCell].isTrue()) {
    for (const Senses::Cone& cone : thought.brain.senses.cones) {
        const double range = thought.evaluate(cone.range).number();
        const double halfAngle = thought.evaluate(cone.halfAngle).number();
        if (range > 0 && halfAngle >= 0) {
            const double dwell = thought.evaluate(cone.dwell).number();
            const double cosine = halfAngle >= 180 ? -endless
                                  : cone.cosine    ? *cone.cosine
                                                   : math::cosDegrees(halfAngle);
            m_cones[m_coneCount++] = {range, cosine - edgeTolerance, dwell > 0 ? dwell : 0,
                                      range * range * (1 + 1e-9) + 1e-300, cosine * std::abs(cosine) - 1e-9};
            m_hasDwell = m_hasDwell || dwell > 0;
            m_longest = std::max(m_longest, range);
        }
    }
}

View Eyes::aimAt(const Cell* point) const {
    const Point to{point[0].number() - m_position[0], point[1].number() - m_position[1],
                   point[2].number() - m_position[2]};
    const double distance =
        m_byTiles ? std::max({std::abs(to[0]), std::abs(to[1]), std::abs(to[2])}) : std::sqrt(dot(to, to));
    // It is NaN if either place is absent.
    if (!(distance <= m_longest) || m_coneCount == 0)
        return {};
    // 1, as for straight ahead, when either direction has no length.
    const double lengths = std::sqrt(dot(to, to) * m_facingSquared);
    const double cosine = lengths > 0 ? dot(to, m_facing) / lengths : 1;
    View view{inRange};
    for (const Cone& cone : std::span(m_cones).first(m_coneCount)) {
        const bool holds = static_cast<int>(distance <= cone.range) > static_cast<int>(cosine < cone.leastCosine);
        if (m_hasDwell && holds)
            view.dwell = view.isInCone() ? std::min(view.dwell, cone.dwell) : cone.dwell;
        view.flags |= holds ? inCone : std::uint64_t{0};
    }
    return view;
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
