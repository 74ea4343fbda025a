// What the studies' fields suggest, from the open project and the chosen scenario.
#pragma once

#include "widgets/lab/form_fields.h"

namespace nerve::ui {

class Workspace;

// The parameters that a sweep can go through, and then each agent's count.
QStringList sweptNames(Workspace& workspace);
// Around the present value, as in "0.375:1.5:0.125". Empty for an unknown name.
QString usualValues(Workspace& workspace, const QString& name);

// Lines for withChanges().
LinesField::Offers offerChanges(Workspace& workspace);
// The names of those that are numbers or bools.
LinesField::Offers offerParameters(Workspace& workspace);
LinesField::Offers offerKnobs(Workspace& workspace);
LinesField::Offers offerGoals(Workspace& workspace);

} // namespace nerve::ui
