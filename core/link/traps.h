// The editor's simplest breakpoints, checked in the game, so that it stops at the very frame and not a few later.
#pragma once

#include "core/api/owned.h"

#include <set>

namespace nerve::link {

class Traps {
public:
    // An expression a line. Those that do not compile are passed over, and those that are true already do not spring.
    void set(NerveWorld& world, std::string_view expressions);
    // After the world has moved to another program.
    void setAgain(NerveWorld& world) { set(world, std::string(m_expressions)); }
    // Whether one has become true for an agent since the last check.
    bool check(NerveWorld& world);

private:
    std::string m_expressions;
    std::vector<api::Owned<NerveWatch>> m_watches;
    std::set<std::pair<NerveEntity, std::size_t>> m_true;
};

} // namespace nerve::link
