// An agent's sight cones, as they are at one tick.
#pragma once

#include "core/runtime/thought.h"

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
    explicit Eyes(Thought& thought);

    double longestRange() const { return m_longest; }
    // Short of asking the host about walls.
    View aimAt(const expr::Cell* point) const;
    bool hasClearView(const expr::Cell* point) const;
    View lookAt(const expr::Cell* point) const;

private:
    struct Cone {
        double range;
        double leastCosine;
        double dwell;
    };

    double cosineTo(const expr::Cell* point) const;

    Thought& m_thought;
    std::array<Cone, maxCones> m_cones{};
    std::size_t m_coneCount = 0;
    double m_longest = 0;
};

} // namespace nerve::runtime
