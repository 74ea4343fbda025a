// An agent's sight cones, as they are at one tick.
#pragma once

#include "core/runtime/thought.h"

#include <cmath>
#include <limits>

namespace nerve::runtime {

inline constexpr std::uint64_t visible = inRange | inCone | unobstructed;

struct View {
    std::uint64_t flags = 0;
    double dwell = 0; // the shortest of the cones that the point is in

    bool isInCone() const { return (flags & inCone) != 0; }
    bool isClear() const { return flags == visible; }
};

class Eyes {
public:
    using Point = std::array<double, 3>;

    explicit Eyes(Thought& thought);

    double longestRange() const { return m_longest; }
    // These two stop short of asking the host about walls.
    View aimAt(const expr::Cell* point) const;
    bool haveInCone(const Point& point) const {
        const Bearing bearing = bearingOf(point);
        bool isInAny = false;
        for (std::size_t i = 0; i < m_coneCount; ++i)
            isInAny |= m_cones[i].holds(bearing);
        return isInAny;
    }
    bool hasClearView(const expr::Cell* point) const;
    View lookAt(const expr::Cell* point) const;

private:
    // The distance is NaN if either place is absent, and the cosine is 1 or NaN if either direction has no length.
    struct Bearing {
        double distance;
        double cosine;
    };

    struct Cone {
        double range;
        double leastCosine;
        double dwell;

        // Without a branch, as who is in view is hard to predict.
        bool holds(Bearing bearing) const {
            return static_cast<int>(bearing.distance <= range) > static_cast<int>(bearing.cosine < leastCosine);
        }
    };

    Bearing bearingOf(const Point& point) const {
        const Point to{point[0] - m_position[0], point[1] - m_position[1], point[2] - m_position[2]};
        const double squared = to[0] * to[0] + to[1] * to[1] + to[2] * to[2];
        const double lengths = std::sqrt(squared * m_facingSquared);
        const double dot = to[0] * m_facing[0] + to[1] * m_facing[1] + to[2] * m_facing[2];
        return {m_byTiles ? std::max({std::abs(to[0]), std::abs(to[1]), std::abs(to[2])}) : std::sqrt(squared),
                lengths > 0 ? dot / lengths : 1};
    }

    Thought& m_thought;
    Point m_position;
    Point m_facing;
    double m_facingSquared;
    bool m_byTiles;
    bool m_hasDwell = false;
    std::array<Cone, maxCones> m_cones;
    std::size_t m_coneCount = 0;
    double m_longest = 0;
};

} // namespace nerve::runtime
