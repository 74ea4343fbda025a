#include "core/includes/origins.h"

#include "core/base/text.h"
#include "core/presets/kinds.h"

#include <algorithm>

namespace nerve {
namespace {

// A named consideration's problems are placed at each of its uses.
bool isAt(const Prefixed& expression, const Place& place) {
    const Place& own = expression.place;
    return own.item == place.item && own.field == place.field && own.section == place.section &&
           (own.section == "consideration" || (own.part == place.part && own.partId == place.partId));
}

void dropPrefixes(const Prefixed& expression, Place& place) {
    const auto asWritten = [&](int column) {
        const auto before = std::lower_bound(expression.columns.begin(), expression.columns.end(), column);
        return column - static_cast<int>(before - expression.columns.begin()) * expression.length;
    };
    place.length = asWritten(place.column + place.length) - asWritten(place.column);
    place.column = asWritten(place.column);
}

void findFile(const Origins& origins, Place& place) {
    // A test without a map is placed as a part of nothing.
    const auto file = place.section.empty() ? origins.files.find({place.part, place.partId})
                                            : origins.files.find({place.section, place.item});
    if (file == origins.files.end())
        return;
    place.file = file->second;
    const auto expression = std::find_if(origins.expressions.begin(), origins.expressions.end(),
                                         [&](const Prefixed& each) { return isAt(each, place); });
    if (expression != origins.expressions.end() && place.line == 0)
        dropPrefixes(*expression, place);
}

} // namespace

Diagnostics traceBack(const Project& project, const Diagnostics& diagnostics) {
    Diagnostics traced;
    for (Diagnostic problem : diagnostics.list()) {
        Place& place = problem.place;
        if (const Kind* kind = place.section == "kind" ? findNamed(project.kinds, place.item) : nullptr)
            if (const Kind* giver = giverOf(project.kinds, *kind, place.field))
                place.item = giver->name;
        if (project.origins && place.file.empty())
            findFile(*project.origins, place);
        if (problem.severity == Severity::error)
            traced.error(std::move(place), std::move(problem.message));
        else
            traced.warning(std::move(place), std::move(problem.message));
    }
    return traced;
}

} // namespace nerve
