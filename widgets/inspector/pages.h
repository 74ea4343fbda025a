// The inspector's pages, between which rowsFor() chooses.
#pragma once

#include "widgets/inspector/page.h"

namespace nerve::ui {

// The fields of a node's own settings, or of those that every node of its role has.
void addSettings(Page& page, const Graph& graph, const Node& node, bool common);

// The list of a director's insights, for the brain of that index.
void addInsights(Page& page, int brain);

// Each adds nothing if the project has no such thing.
void describeNode(Page& page, const Place& place);
void describeGraph(Page& page, const Place& place);
void describeParameters(Page& page, const Place& place);
void describeAssessment(Page& page, const Place& place);
void describeAssessments(Page& page);
void describeKinds(Page& page);
void describeBrain(Page& page, const Place& place);
void describeKind(Page& page, const Place& place);
void describeVocabulary(Page& page);
void describeAction(Page& page, const Place& place);
void describeQuery(Page& page, const Place& place);
void describeMarks(Page& page);
void describeSlots(Page& page);
void describeIncludes(Page& page);
void describeFile(Page& page, const Place& place);
void describeVariables(Page& page);
void describeEvents(Page& page);
void describeJobs(Page& page);
void describeGraphPorts(Page& page, const Place& place);

} // namespace nerve::ui
