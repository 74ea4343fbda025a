// What a reader needs before any input makes sense: the program, the ground, who is there, and the state.
#pragma once

#include "core/link/record_writer.h"

#include <map>

namespace nerve::link {

// What the game has told the link of itself.
struct Scenery {
    std::map<NerveEntity, std::string> names;
    std::string map; // its record
};

// The export, and the names that the numbers in records stand for.
std::string programRecord(const NerveProgram& program);
void writeBindings(RecordWriter& out, const NerveWorld& world);
// Of one agent, or without one of the world.
void writeState(RecordWriter& out, NerveWorld& world, const runtime::Agent* agent = nullptr);
// The map, the names and the bindings.
std::string surroundingsOf(const NerveWorld& world, const Scenery& scenery);

} // namespace nerve::link
