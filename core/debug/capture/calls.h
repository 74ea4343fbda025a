// Makes a call that a game made.
#pragma once

#include "core/debug/capture/translation.h"
#include "core/link/record_reader.h"

namespace nerve::debug {

// For the records of api::Call that change an agent's state; any other is passed over. So is a call that the played
// program has no use for, as the API refuses it.
void repeatCall(NerveWorld* world, link::Record& record, const Translation& translation);

} // namespace nerve::debug
