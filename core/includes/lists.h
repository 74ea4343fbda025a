// A project's lists of declarations, and what becomes of each when files are joined.
#pragma once

#include "core/project/project.h"

namespace nerve {

enum class Joining {
    shared,   // never in a namespace; declarations that are alike become one
    merging,  // in the file's namespace; those that still have one name and are alike become one
    single,   // in the file's namespace; only one file may declare a name
    trial,    // as `single`, but a file with a namespace keeps them to itself
    followed, // it follows its graph
};

// Calls visit(section, joining, reach) for each list. `section` is as in a Place, and reach(project) is the list.
template <class Visit>
void forEachList(Visit visit) {
    const auto own = [&](const char* section, Joining joining, auto list) {
        visit(
            section, joining, [list](auto& project) -> auto& { return project.*list; });
    };
    const auto offered = [&](const char* section, auto list) {
        visit(
            section, Joining::shared, [list](auto& project) -> auto& { return project.vocabulary.*list; });
    };
    offered("enumeration", &Vocabulary::enumerations);
    offered("attribute", &Vocabulary::attributes);
    offered("action", &Vocabulary::actions);
    offered("query", &Vocabulary::queries);
    offered("event", &Vocabulary::events);
    offered("job", &Vocabulary::jobs);
    offered("mark", &Vocabulary::marks);
    own("team", Joining::shared, &Project::teams);
    own("parameter", Joining::merging, &Project::parameters);
    own("variable", Joining::merging, &Project::variables);
    own("team value", Joining::merging, &Project::teamValues);
    own("assessment", Joining::merging, &Project::assessments);
    own("consideration", Joining::single, &Project::considerations);
    own("slot", Joining::single, &Project::graphSlots);
    own("graph", Joining::single, &Project::graphs);
    own("brain", Joining::single, &Project::brains);
    own("kind", Joining::single, &Project::kinds);
    own("scenario", Joining::trial, &Project::scenarios);
    own("test", Joining::trial, &Project::tests);
    own("layout", Joining::followed, &Project::layout);
}

// What a record of one of those lists is known by.
template <class Record>
auto& keyOf(Record& record) {
    if constexpr (requires { record.name; })
        return record.name;
    else if constexpr (requires { record.id; })
        return record.id;
    else
        return record.graph;
}

} // namespace nerve
