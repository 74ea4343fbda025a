// The commands that edit a project's parameters, assessments, brains, kinds and scenarios.
#pragma once

#include "core/base/text.h"
#include "widgets/document/command.h"

namespace nerve::ui {

// One of a project's lists of named records, and the change that an edit to it makes.
template <class Record>
struct Section {
    std::vector<Record> Project::*list;
    Change::Kind kind;
};

inline constexpr Section<Parameter> parameterSection{&Project::parameters, Change::Kind::parameter};
inline constexpr Section<Assessment> assessmentSection{&Project::assessments, Change::Kind::assessment};
inline constexpr Section<Brain> brainSection{&Project::brains, Change::Kind::brain};
inline constexpr Section<Kind> kindSection{&Project::kinds, Change::Kind::agentKind};
inline constexpr Section<Scenario> scenarioSection{&Project::scenarios, Change::Kind::scenario};

// A command without steps, which merges with others on the same field of the same record.
Command fieldCommand(Change change, const std::string& field);

// Replaces the named record with a copy that `change` has worked on.
template <class Record, class Mutation>
Command editRecord(const Project& project, Section<Record> section, const std::string& name, const std::string& field,
                   const Mutation& change) {
    Command command = fieldCommand({section.kind, name}, field);
    const int index = indexOfNamed(project.*section.list, name);
    if (index < 0)
        return command;
    const Record& old = (project.*section.list)[index];
    Record changed = old;
    change(changed);
    if (!(changed == old))
        command.replace(
            [ section, index ](Project & p) -> auto& { return (p.*section.list)[index]; }, std::move(changed));
    return command;
}

// The threshold, the project's own, then those of presets by name: an order that overriding one does not change.
std::vector<const Parameter*> parametersInOrder(const std::vector<Parameter>& parameters);
// A parameter that comes from a preset gets an entry in the project, which overrides it.
Command setParameter(const Project& project, const Parameter& resolved, const Json& value);

using FormulaList = std::vector<Formula> Assessment::*;

// The preset's version of a formula, or null.
const Formula* presetFormula(const Assessment& assessment, FormulaList list, const std::string& name);
// Overrides a preset's formula; giving it the preset's own text removes the override. A helper that a
// preset brought gets an entry in the project for that.
Command setFormula(const Project& project, const std::string& assessment, FormulaList list, const std::string& name,
                   const std::string& text);

// The formulas that the project overrides stay, and so do the parameters of the old preset.
Command setPreset(const Project& project, const std::string& assessment, const std::string& preset);

// What a user means by typing it: a number, true, a list, or else a name. Null for nothing.
Json valueFromText(const std::string& text);
// Sets a member, or erases it for null.
void setOrErase(Json& object, const std::string& key, const Json& value);

} // namespace nerve::ui
