// A form for all that a breakpoint can have.
#pragma once

#include "core/debug/breakpoint.h"

class QWidget;

namespace nerve::ui {

class Workspace;

// None if the user cancels. With `keepsTrigger`, what it stops on cannot be changed.
std::optional<debug::Breakpoint> editBreakpoint(Workspace& workspace, QWidget* parent,
                                                const debug::Breakpoint& breakpoint, bool keepsTrigger);

} // namespace nerve::ui
