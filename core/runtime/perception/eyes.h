// An agent's sight cones, as they are at one tick.
#pragma once

#include "core/runtime/thought.h"

#include <cmath>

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
    // Short of asking the host about walls.
    View aimAt(const expr::Cell* point) const;
    // True only if it is outside all cones by far more than rounding. It takes neither a root nor a branch, as who is
    // in view is hard to predict.
    bool surelyMiss(const Point& point) const {
        const Point to{point[0] - m_position[0], point[1] - m_position[1], point[2] - m_position[2]};
        const double squared = dot(to, to);
        const double reach = m_byTiles ? std::max({to[0] * to[0], to[1] * to[1], to[2] * to[2]}) : squared;
        const double ahead = dot(to, m_facing) * std::abs(dot(to, m_facing));
        const double lengths = squared * m_facingSquared;
        const int hasAngle = static_cast<int>(lengths > 1e-200) & static_cast<int>(lengths < 1e200);
        int misses = 1;
        for (std::size_t i = 0; i < m_coneCount; ++i)
            misses &= static_cast<int>(reach > m_cones[i].rangeSquared) |
                      (hasAngle & static_cast<int>(ahead < m_cones[i].cosineSquared * lengths));
        return misses != 0;
    }
    bool hasClearView(const expr::Cell* point) const;
    View lookAt(const expr::Cell* point) const;

private:
    struct Cone {
        double range;
        double leastCosine;
        double dwell;
        // With a margin. The second keeps its sign.
        double rangeSquared;
        double cosineSquared;
    };

    static double dot(const Point& a, const Point& b) { return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]; }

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
