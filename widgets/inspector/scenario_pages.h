// The inspector's pages for the parts of a scenario. describeScenario() chooses among them.
#pragma once

#include "widgets/document/scenario_steps.h"
#include "widgets/inspector/form.h"

namespace nerve::ui {

// Each adds nothing, and gives false, unless the place names such a part.
bool describeScenarioPart(const Form<Scenario>& scenario, const Place& place);
bool describeScenarioTest(const Form<Scenario>& scenario, const Place& place);

void addMetrics(const Form<Scenario>& scenario);

// A button that selects what the edit made.
Row& editButton(Page& page, std::string key, const QString& title, std::function<ScenarioEdit(const Project&)> edit);
void addOpponentButton(Page& page, const std::string& scenario);
// The link back to the scenario, with the buttons that duplicate and delete the part.
void addPartTools(Page& page, const Place& part);
// The kinds whose brain has that role.
QStringList kindsWithRole(const Page& page, bool Brain::*role);
Row& addTeam(const FormRows& form, const Held<std::string>& team);
// For facts and parameters that may name the scenario's agents.
ValueRows valuesOf(const FormRows& form, const Scenario& scenario);
// "at 12: guard1, retreat"
QString summaryOf(const TimedEvent& event);
QString summaryOf(const Input& input);

// The page's title and its link back, and the form for the entry that the place names.
template <class Part>
std::optional<Form<Part>> openPart(const Form<Scenario>& scenario, const Place& place, const char* part,
                                   std::vector<Part> Scenario::*list, const QString& what) {
    const int index = place.part == part ? indexOfPart(scenario.held.now.*list, place.partId) : -1;
    if (index < 0)
        return std::nullopt;
    Page& page = scenario.page;
    const Form<Part> form{{page, scenario.place.in(part, place.partId), {}, scenario.change},
                          scenario[list].entry(index)};
    constexpr bool hasName = requires {
        form->name;
    };
    page.title(hasName ? toQt(place.partId) : what + ' ' + toQt(place.partId), hasName ? what : QString());
    addPartTools(page, form.place);
    if constexpr (hasName)
        form.name();
    return form;
}

} // namespace nerve::ui
