// What a director or a team brain may know and do, and what only a director may.
#pragma once

#include "core/compile/brain_builder.h"

namespace nerve::compile {

// The end of a message that refuses a director something.
inline constexpr const char* directorsPowers =
    "a director never moves an agent or picks its action. It may only spawn, despawn, place an item (place_item), post "
    "a job (post_job) and unlock a branch (unlock)";

// Comes before the assessments, whose columns follow its cells.
void layOutDirector(BrainBuilder& builder, const Brain& brain);
void checkPowers(BrainBuilder& builder, const Node& node, const Place& place);

// Compiles the insights of all directors in the scope of each other brain. One that lacks a name discloses nothing.
class Disclosures {
public:
    void compileFor(BrainBuilder& builder);
    // Reports those that no brain could answer.
    void finish(Diagnostics& diagnostics) const;

private:
    struct Progress {
        bool answered = false;
        Diagnostic failure;
        std::size_t assessments = 0; // of the brain that failed; the one that knows most gives the best complaint
    };

    std::vector<Progress> m_progress;
};

} // namespace nerve::compile
