#include "core/project/conflict_notes.h"

namespace nerve {
namespace {

constexpr std::pair<const char*, std::string Place::*> placeKeys[] = {{"section", &Place::section},
                                                                      {"name", &Place::item},
                                                                      {"part", &Place::part},
                                                                      {"id", &Place::partId},
                                                                      {"field", &Place::field}};

} // namespace

void noteConflicts(Project& project, const std::vector<Conflict>& conflicts) {
    if (conflicts.empty())
        return;
    Json notes = project.unknown[conflictsKey];
    for (const Conflict& conflict : conflicts) {
        Json at = Json::object();
        for (const auto& [key, member] : placeKeys)
            if (!(conflict.place.*member).empty())
                at.append(key, conflict.place.*member);
        Json note = Json().set("at", std::move(at)).set("message", conflict.message);
        if (!conflict.theirs.isNull())
            note.set("theirs", conflict.theirs);
        notes.push(std::move(note));
    }
    project.unknown.set(conflictsKey, std::move(notes));
}

Diagnostics notedConflicts(const Project& project) {
    Diagnostics warnings;
    for (const Json& note : project.unknown[conflictsKey].items()) {
        Place place;
        for (const auto& [key, member] : placeKeys)
            place.*member = note["at"][key].asText();
        warnings.warning(std::move(place), "merge conflict: " + note["message"].asText());
    }
    return warnings;
}

} // namespace nerve
