// Compiles writes to variables.
#pragma once

#include "core/compile/brain_builder.h"

namespace nerve::compile {

// Only a stand-in, which plays the host's part, may write attributes.
enum class Writes { variables, attributesToo };

// The variable that the text names, as in `shots` or `self.shots`. Null after reporting why not.
const expr::Symbol* findWritable(BrainBuilder& builder, std::string_view text, const expr::Context& context,
                                 Writes writes, const Place& place);

// A write to anything but the agent's own variables waits in its outbox.
void addAssignment(BrainBuilder& builder, const expr::Symbol& target, expr::Expression value);

// `a = 1; b += a`
runtime::Range compileAssignments(BrainBuilder& builder, const std::string& text, const expr::Context& context,
                                  Writes writes, const Place& place);

} // namespace nerve::compile
