// The inspector's pages for the parts of a scenario. describeScenario() chooses among them.
#pragma once

#include "widgets/document/scenario_steps.h"
#include "widgets/inspector/record_fields.h"

namespace nerve::ui {

// Each adds nothing, and gives false, unless the place names such a part.
bool describeScenarioPart(Page& page, const Scenario& scenario, const Place& place);
bool describeScenarioTest(Page& page, const Scenario& scenario, const Place& place);

// A button that selects what the edit made, at `field`.
Row& editButton(Page& page, std::string key, const QString& title, std::function<ScenarioEdit(const Project&)> edit,
                const std::string& field = {});
// Gives the last row the buttons that duplicate and delete the part.
void addPartTools(Page& page, const Place& part);
// Makes a row refuse a name that is empty or taken, and keeps its part selected under the new one.
void selectRenamed(Page& page, Row& row, const Place& part, const std::vector<std::string>& taken);
// "at 12, guard1: retreat"
QString summaryOf(const TimedEvent& event);
QString summaryOf(const Input& input);

// The fields of a scenario, or of something within it, with short ones beside their titles.
template <class Part>
struct PartForm : Fields<Scenario, Part> {
    const Part& part;
    std::string prefix; // of the keys of its rows

    // For an entry of one of its lists. The fields of its places start with `path`.
    template <class Entry>
    PartForm<Entry> entry(std::vector<Entry> Part::*list, std::size_t index, const std::string& path) const {
        const auto find = [outer = this->reach, list, index](Scenario& changed) -> Entry& {
            return (outer(changed).*list)[index];
        };
        return {{this->page, scenarioSection, this->place, find, {}, this->entities}, (part.*list)[index], path + '.'};
    }

    Row& text(Row::Kind kind, const std::string& field, const QString& title, std::string Part::*member) const {
        return this->add(kind, prefix + field, title, part.*member,
                         [member](Part& changed, const std::string& entered) { changed.*member = entered; });
    }

    Row& choice(const std::string& field, const QString& title, std::string Part::*member,
                const std::vector<std::string>& options, const QString& ifNone = {}) const {
        Row& row = beside(text(Row::Kind::option, field, title, member));
        row.options = (ifNone.isEmpty() ? QStringList() : QStringList{QString()}) + toQtList(options);
        row.placeholder = ifNone.isEmpty() ? Page::tr("Choose…") : ifNone;
        return row;
    }

    Row& team() const {
        return choice("team", Page::tr("Team"), &Part::team, namesOf(this->page.project().teams), Page::tr("none"));
    }

    template <class Number>
    Row& figure(const std::string& field, const QString& title, Number Part::*member) const {
        return beside(
            this->number(prefix + field, title, part.*member, std::is_integral_v<Number>,
                         [member](Part& changed, double value) { changed.*member = static_cast<Number>(value); }));
    }

    template <class Number>
    Row& figure(const std::string& field, const QString& title, std::optional<Number> Part::*member,
                const QString& ifNone) const {
        Row& row = this->add(Row::Kind::code, prefix + field, title, part.*member ? formatNumber(*(part.*member)) : "",
                             [member](Part& changed, const std::string& entered) {
                                 const std::optional<double> value = parseNumber(trim(entered));
                                 changed.*member = value ? std::optional(static_cast<Number>(*value)) : std::nullopt;
                             });
        acceptOnlyNumbers(row, std::is_integral_v<Number>, true);
        row.placeholder = ifNone;
        return beside(row);
    }

    Row& toggle(const std::string& field, const QString& title, bool Part::*member) const {
        return this->add(Row::Kind::toggle, prefix + field, title, part.*member ? "true" : "",
                         [member](Part& changed, const std::string& on) { changed.*member = !on.empty(); });
    }

    // `member` is a tile, or an optional one.
    template <class Member>
    void tile(const std::string& field, const QString& across, const QString& down, Member Part::*member) const {
        const Tile now = std::optional<Tile>(part.*member).value_or(Tile());
        beside(this->number(field, across, now.x, true, [=](Part& changed, double x) {
            changed.*member = Tile{static_cast<int>(x), now.y};
        }));
        beside(this->number(field + ".y", down, now.y, true, [=](Part& changed, double y) {
            changed.*member = Tile{now.x, static_cast<int>(y)};
        }));
    }

    void note() const { text(Row::Kind::text, "help", Page::tr("Note"), &Part::help).placeholder = Page::tr("none"); }

    // Only the members that have a value, and a list that adds another.
    void values(const std::string& field, const QString& adding, const std::vector<Declared>& declared,
                Json Part::*member) const {
        ValueRows{this->page, this->place, this->entities}.sparseObject(prefix + field, adding, declared, part.*member,
                                                                        this->storeOf(member));
    }

    void parameters() const {
        values("parameters", Page::tr("Set a parameter…"), declaredParameters(this->page), &Part::parameters);
    }

    // A button that changes it.
    Row& action(const std::string& key, const QString& title, std::function<void(Part&)> change) const {
        return this->page.button(prefix + key, title, editing(title.toLower(), std::move(change)));
    }

    // Gives the last row the buttons that move and remove an entry of one of its lists.
    template <class Entry>
    void tools(const std::string& key, std::vector<Entry> Part::*list, std::size_t index,
               const std::string& name) const {
        this->page.entryTools(key, index, (part.*list).size(),
                              [find = this->reach, scenario = this->place.item, list, index,
                               name](const Project& project, ListEdit edit) {
                                  return changeScenario(project, scenario, undoText(edit, name),
                                                        [&](Scenario& changed, ScenarioEdit&) {
                                                            editList(find(changed).*list, index, edit);
                                                        })
                                      .command;
                              });
    }

    // For what nothing refers to. It is applied on Enter, as the selection goes by it.
    void ownName(const std::vector<std::string>& taken) const {
        Row& row = text(Row::Kind::code, "name", Page::tr("Name"), &Part::name);
        row.waitsForEnter = true;
        selectRenamed(this->page, row, this->place, taken);
    }

private:
    static Row& beside(Row& row) {
        row.label = Row::Label::beside;
        return row;
    }

    auto editing(const QString& title, std::function<void(Part&)> change) const {
        return [find = this->reach, scenario = this->place.item, title,
                change = std::move(change)](const Project& project) {
            return changeScenario(project, scenario, title,
                                  [&](Scenario& changed, ScenarioEdit&) { change(find(changed)); })
                .command;
        };
    }
};

// The page's title and its link back, and the form for the entry that the place names.
template <class Part>
std::optional<PartForm<Part>> openPart(Page& page, const Scenario& scenario, const Place& place, const char* part,
                                       std::vector<Part> Scenario::*list, const QString& what) {
    const int index = place.part == part ? indexOfPart(scenario.*list, place.partId) : -1;
    if (index < 0)
        return std::nullopt;
    const Place here{place.section, place.item, place.part, place.partId};
    if constexpr (requires { (scenario.*list)[index].name; })
        page.title(toQt(place.partId), what);
    else
        page.title(what + ' ' + toQt(place.partId), {});
    page.link(Page::tr("In scenario %1").arg(toQt(scenario.name)), {"scenario", scenario.name});
    addPartTools(page, here);
    page.kept((scenario.*list)[index].unknown);
    const auto find = [list, index](Scenario& changed) -> Part& { return (changed.*list)[index]; };
    return PartForm<Part>{{page, scenarioSection, here, find, {}, toQtList(entityNames(scenario))},
                          (scenario.*list)[index]};
}

} // namespace nerve::ui
