// What a person sets up to debug a project. It is kept apart from the project, and goes along in a recording.
#pragma once

#include "core/debug/breakpoint.h"

namespace nerve::debug {

struct Bookmark {
    std::string scenario;
    int tick = 0;
    std::string note;
    bool operator==(const Bookmark&) const = default;
};

inline constexpr std::size_t mostNotesOfAKind = 1000;

struct Notes {
    std::vector<Breakpoint> breakpoints;
    std::vector<std::string> watches;
    std::vector<Bookmark> bookmarks;
    std::optional<std::vector<std::string>> series; // the keys of what is plotted; absent for the defaults
    bool operator==(const Notes&) const = default;
};

Json toJson(const Notes& notes);
// What it does not understand is passed over.
Notes notesFrom(const Json& json);

// 0 for anything but a whole number from 0 to the most ticks of a run.
int tickFrom(const Json& json);

} // namespace nerve::debug
