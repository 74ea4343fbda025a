#include "widgets/sheet/formula_edits.h"

#include "widgets/theme/plain_text.h"

#include <QCoreApplication>

#include <algorithm>

namespace nerve::ui {
namespace {

struct Text {
    Q_DECLARE_TR_FUNCTIONS(FormulaEdits)
};

Command asOneStep(Command command, const QString& text, const Place& formula) {
    command.text = text.arg(toQt(formula.partId));
    command.mergeKey.clear();
    return command;
}

// `change` gets the list and the formula in it.
template <class Mutation>
Command editOwn(const Project& project, const Place& formula, const Mutation& change) {
    const FormulaList list = formulaListOf(formula.part);
    if (!list || presetFormulaAt(project, formula))
        return {};
    return editRecord(project, assessmentSection, formula.item, formula.partId, [&](Assessment& assessment) {
        if (const int index = indexOfNamed(assessment.*list, formula.partId); index >= 0)
            change(assessment.*list, index);
    });
}

} // namespace

FormulaList formulaListOf(const std::string& part) {
    for (const auto& [name, list] : formulaParts)
        if (part == name)
            return list;
    return nullptr;
}

const Formula* presetFormulaAt(const Project& project, const Place& formula) {
    const FormulaList list = formulaListOf(formula.part);
    const Assessment* own = findNamed(project.assessments, formula.item);
    // One that the project lacks is a helper, which is its own preset.
    return list ? presetFormula(own ? *own : Assessment{.preset = formula.item}, list, formula.partId) : nullptr;
}

std::string freshFormulaName(const Assessment& resolved, const std::string& part) {
    for (int number = 1;; ++number) {
        std::string name = part + std::to_string(number);
        if (std::none_of(std::begin(formulaParts), std::end(formulaParts),
                         [&](const auto& each) { return findNamed(resolved.*each.second, name) != nullptr; }))
            return name;
    }
}

Command addFormula(const Project& project, const Assessment& resolved, const Place& formula) {
    Command command = setFormula(project, formula.item, formulaListOf(formula.part), formula.partId,
                                 formula.part == "filter" ? "true" : "0");
    const int index = indexOfNamed(project.assessments, formula.item);
    if (index >= 0 && formula.part != "summary" && trim(resolved.over + resolved.places).empty())
        command.replace([index](Project& p) -> std::string& { return p.assessments[index].over; },
                        std::string("hostiles"));
    return asOneStep(std::move(command), Text::tr("add %1"), formula);
}

Command removeFormula(const Project& project, const Place& formula) {
    return asOneStep(
        editOwn(project, formula, [](std::vector<Formula>& list, int index) { list.erase(list.begin() + index); }),
        Text::tr("remove %1"), formula);
}

Command moveFormula(const Project& project, const Place& formula, int by) {
    const auto swapWithNeighbour = [&](std::vector<Formula>& list, int index) {
        // Overrides show in the preset's order, wherever they stand.
        for (int other = index + by; other >= 0 && other < std::ssize(list); other += by)
            if (!presetFormulaAt(project, formula.in(formula.part, list[other].name)))
                return std::swap(list[index], list[other]);
    };
    return asOneStep(editOwn(project, formula, swapWithNeighbour), Text::tr("move %1"), formula);
}

Command resetFormula(const Project& project, const Place& formula) {
    const Formula* preset = presetFormulaAt(project, formula);
    if (!preset)
        return {};
    return asOneStep(setFormula(project, formula.item, formulaListOf(formula.part), formula.partId, preset->value),
                     Text::tr("reset %1"), formula);
}

} // namespace nerve::ui
