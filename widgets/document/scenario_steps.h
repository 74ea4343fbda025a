// What the commands of scenario_edits.h, and the pages that show their results, have in common.
#pragma once

#include "core/base/text.h"
#include "widgets/document/scenario_edits.h"
#include "widgets/theme/plain_text.h"

#include <QCoreApplication>

#include <cmath>
#include <set>

namespace nerve::ui {

struct ScenarioText {
    Q_DECLARE_TR_FUNCTIONS(ScenarioEdits)
};

using TileSet = std::set<std::pair<int, int>>; // of row and column

inline bool isWalkable(Ground ground) {
    return ground == Ground::floor || ground == Ground::shadow;
}

inline bool needsFloor(const Place& thing) {
    return thing.part == "agent" || thing.part == "item" || thing.part == "trap";
}

// Replaces the scenario with a copy that `change` has worked on, unless that sets a refusal.
ScenarioEdit changeScenario(const Project& project, const std::string& name, const QString& text,
                            const std::function<void(Scenario&, ScenarioEdit&)>& change);

// Empty if the thing can be where it says.
QString whyNotAt(const Scenario& scenario, const Terrain& terrain, const MapThing& thing);

// From 0 up to 360.
inline double withinOneTurn(double degrees) {
    return std::fmod(std::fmod(degrees, 360) + 360, 360);
}

// The entry that a place's `partId` names: by its name, or by its number if it has none. -1 if there is none.
template <class Entry>
int indexOfPart(const std::vector<Entry>& list, const std::string& id) {
    if constexpr (requires { list.front().name; }) {
        return indexOfNamed(list, id);
    } else {
        const double number = parseNumber(id).value_or(0);
        return number >= 1 && number <= static_cast<double>(list.size()) ? static_cast<int>(number) - 1 : -1;
    }
}

} // namespace nerve::ui
