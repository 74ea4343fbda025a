// The inspector's pages, between which rowsFor() chooses, and the parts that several of them have.
#pragma once

#include "widgets/inspector/page.h"

namespace nerve::ui {

// The fields of a node's own settings, or of those that every node of its role has.
void addSettings(Page& page, const Graph& graph, const Node& node, bool common);
// The same for the project's named consideration of that index.
void addConsiderationSettings(Page& page, std::size_t index);
// A field for the value of each parameter.
void addParameterValues(Page& page);
// Its key is the section and ".add".
void addNewButton(Page& page, const std::string& section);
// Nothing once the project has all that the sandbox understands.
void addSandboxButton(Page& page);
// Runs the selected test, of a brain or of a scenario, and shows its verdicts.
void addRunButton(Page& page);
// Those that an assessment can have.
QStringList presetNames();

void describeOverview(Page& page);
void describeSettings(Page& page);
void describeVocabulary(Page& page);
void describeIncludes(Page& page);
void describeParameters(Page& page);
// For one of allSections().
void describeList(Page& page, const std::string& section);

// Each adds nothing if the project has no such thing.
void describeAction(Page& page, const Place& place);
void describeAssessment(Page& page, const Place& place);
void describeAttribute(Page& page, const Place& place);
void describeBrain(Page& page, const Place& place);
void describeBrainTest(Page& page, const Place& place);
void describeConsideration(Page& page, const Place& place);
void describeEnumeration(Page& page, const Place& place);
void describeEvent(Page& page, const Place& place);
void describeFile(Page& page, const Place& place);
void describeGraph(Page& page, const Place& place);
void describeGraphPorts(Page& page, const Place& place);
void describeJob(Page& page, const Place& place);
void describeKind(Page& page, const Place& place);
void describeMark(Page& page, const Place& place);
void describeNode(Page& page, const Place& place);
void describeParameter(Page& page, const Place& place);
void describeQuery(Page& page, const Place& place);
void describeSlot(Page& page, const Place& place);
void describeTeam(Page& page, const Place& place);
void describeTeamValue(Page& page, const Place& place);
void describeVariable(Page& page, const Place& place);

} // namespace nerve::ui
