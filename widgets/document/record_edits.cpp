#include "widgets/document/record_edits.h"

#include "core/includes/lists.h"
#include "core/presets/presets.h"
#include "widgets/document/list_edits.h"
#include "widgets/theme/plain_text.h"

#include <QCoreApplication>

#include <algorithm>

namespace nerve::ui {
namespace {

// More than any type has, and few enough that the file which holds the value can still be read.
constexpr int deepestValue = 8;

bool isDeeperThan(const Json& value, int depth) {
    return depth < 0 || std::any_of(value.items().begin(), value.items().end(),
                                    [depth](const Json& item) { return isDeeperThan(item, depth - 1); });
}

} // namespace

QString undoText(ListEdit edit, const std::string& name) {
    return (edit == ListEdit::remove ? QCoreApplication::translate("RecordEdits", "remove %1")
            : edit == ListEdit::up   ? QCoreApplication::translate("RecordEdits", "move %1 up")
                                     : QCoreApplication::translate("RecordEdits", "move %1 down"))
        .arg(toQt(name));
}

std::vector<std::string> namesIn(const Project& project, std::string_view section) {
    std::vector<std::string> names;
    forEachList([&](const char* each, Joining, auto reach) {
        if (each == section)
            for (const auto& record : reach(project))
                names.push_back(keyOf(record));
    });
    return names;
}

const std::string* renamedTo(const std::string& gone, const std::vector<std::string>& before,
                             const std::vector<std::string>& after) {
    const auto place = std::ranges::find(before, gone);
    return place != before.end() && before.size() == after.size() ? &after[place - before.begin()] : nullptr;
}

Command fieldCommand(Change change, const std::string& field) {
    const QString item = toQt(change.item);
    const QString key = QString("%1 %2 %3").arg(QString::number(static_cast<int>(change.kind)), item, toQt(field));
    return {QCoreApplication::translate("RecordEdits", "edit %1").arg(item), std::move(change), key};
}

std::vector<const Parameter*> parametersInOrder(const std::vector<Parameter>& parameters) {
    std::vector<const Parameter*> sorted;
    sorted.reserve(parameters.size());
    for (const Parameter& parameter : parameters)
        sorted.push_back(&parameter);
    const auto rank = [](const Parameter* parameter) {
        const bool isPresets = std::any_of(presets().begin(), presets().end(), [&](const Project& preset) {
            return findNamed(preset.parameters, parameter->name) != nullptr;
        });
        return std::pair(parameter->name != "threshold", isPresets ? parameter->name : std::string());
    };
    std::stable_sort(sorted.begin(), sorted.end(),
                     [&](const Parameter* a, const Parameter* b) { return rank(a) < rank(b); });
    return sorted;
}

Command setParameter(const Project& project, const Parameter& resolved, const Json& value) {
    if (findNamed(project.parameters, resolved.name))
        return editRecord(project, parameterSection, resolved.name, "value",
                          [&](Parameter& parameter) { parameter.value = value; });
    Command command = fieldCommand({Change::Kind::parameter, resolved.name}, "value");
    if (!(value == resolved.value))
        command.insert(
            [](Project & p) -> auto& { return p.parameters; }, project.parameters.size(),
            Parameter{resolved.name, resolved.type, value});
    return command;
}

const Formula* presetFormula(const Assessment& assessment, FormulaList list, const std::string& name) {
    const Project* preset = findNamed(presets(), assessment.preset);
    return preset && !preset->assessments.empty() ? findNamed(preset->assessments.back().*list, name) : nullptr;
}

Command setFormula(const Project& project, const std::string& assessment, FormulaList list, const std::string& name,
                   const std::string& text) {
    const auto change = [&](Assessment& changed) {
        std::vector<Formula>& own = changed.*list;
        if (!findNamed(own, name))
            own.push_back({name});
        findNamed(own, name)->value = text;
        if (const Formula* inherited = presetFormula(changed, list, name))
            std::erase(own, Formula{name, inherited->value});
    };
    if (findNamed(project.assessments, assessment))
        return editRecord(project, assessmentSection, assessment, name, change);
    Command command = fieldCommand({Change::Kind::assessment, assessment}, name);
    Assessment helper{.name = assessment, .preset = assessment};
    change(helper);
    if (!(helper.*list).empty())
        command.insert(
            [](Project & p) -> auto& { return p.assessments; }, 0, std::move(helper));
    return command;
}

Command setPreset(const Project& project, const std::string& assessment, const std::string& preset) {
    Command command{QCoreApplication::translate("RecordEdits", "switch %1 to %2").arg(toQt(assessment), toQt(preset)),
                    {Change::Kind::assessment, assessment}};
    Project changed = project;
    if (!switchPreset(changed, assessment, preset).hasErrors() && !(changed == project))
        command.replace([](Project& p) -> Project& { return p; }, std::move(changed));
    return command;
}

Command keepAsScenario(const Project& project, const std::string& scenario, std::vector<Input> inputs) {
    const Scenario* original = findNamed(project.scenarios, scenario);
    if (!original)
        return {};
    Scenario copy = *original;
    for (int number = 1; findNamed(project.scenarios, copy.name); ++number)
        copy.name = scenario + "_played" + (number > 1 ? std::to_string(number) : std::string());
    copy.help =
        QCoreApplication::translate("RecordEdits", "%1, as a person played it.").arg(toQt(scenario)).toStdString();
    copy.tests.clear();
    std::stable_sort(inputs.begin(), inputs.end(), [](const Input& a, const Input& b) { return a.tick < b.tick; });
    copy.inputs = std::move(inputs);
    Command command{QCoreApplication::translate("RecordEdits", "keep as %1").arg(toQt(copy.name)),
                    {Change::Kind::scenario, copy.name}};
    command.insert(std::mem_fn(&Project::scenarios), project.scenarios.size(), std::move(copy));
    return command;
}

Json valueFromText(const std::string& text) {
    const std::string_view trimmed = trim(text);
    if (trimmed.empty())
        return {};
    if (const std::optional<double> number = parseNumber(trimmed))
        return *number;
    const Checked<Json> parsed = parseJson(trimmed);
    return parsed && !isDeeperThan(*parsed, deepestValue) ? *parsed : Json(trimmed);
}

void setOrErase(Json& object, const std::string& key, const Json& value) {
    if (!value.isNull()) {
        object.set(key, value);
    } else if (object.isObject()) {
        object.erase(key);
        if (object.size() == 0)
            object = {};
    }
}

} // namespace nerve::ui
