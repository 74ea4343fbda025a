#include "core/sim/table_host.h"

#include "core/api/owned.h"
#include "core/base/text.h"
#include "core/compile/compile.h"
#include "core/compile/facts.h"
#include "core/exchange/input_table.h"
#include "core/exchange/runtime_export.h"
#include "core/presets/presets.h"

#include <algorithm>

namespace nerve::sim {
namespace {

constexpr const char* judgeName = "judge";

std::string attributeFor(const Formula& input) {
    return "given_" + input.name;
}

// So that one command line serves for comparing models.
bool isOfAnotherModel(const std::string& name) {
    return std::any_of(presets().begin(), presets().end(), [&](const Project& preset) {
        const Assessment* threat = findNamed(preset.assessments, "threat");
        return threat && (findNamed(threat->inputs, name) || findNamed(preset.parameters, name));
    });
}

// Takes the overrides into the model, and gives the inputs that the table must still supply.
std::vector<Formula> applyOverrides(Project& model, const std::vector<Override>& overrides, Diagnostics& diagnostics) {
    std::vector<Formula>& inputs = model.assessments.front().inputs;
    std::vector<Formula> open = inputs;
    const runtime::Schema schema = compile::compileSchema(model, diagnostics);
    compile::FactReader reader(schema, diagnostics);
    for (const Override& given : overrides) {
        const Place place = Place{"--set"}.at(given.name);
        if (Parameter* parameter = findNamed(model.parameters, given.name)) {
            compile::checkRange(*parameter,
                                reader.constant(given.value, findNamed(schema.factSlots, given.name)->type, place),
                                place, diagnostics);
            parameter->value = given.value;
        } else if (Formula* input = findNamed(inputs, given.name)) {
            const double number = reader.constant(given.value, {expr::Type::number}, place)[0].number();
            if (input->min && number < *input->min)
                diagnostics.error(place, "this input cannot be below " + formatNumber(*input->min));
            input->value = given.value;
            std::erase_if(open, [&](const Formula& other) { return other.name == given.name; });
        } else if (isOfAnotherModel(given.name)) {
            diagnostics.warning(place, "the model " + quote(model.name) + " does not use this");
        } else {
            std::vector<std::string> known = namesOf(model.parameters);
            for (const Formula& other : inputs)
                known.push_back(other.name);
            diagnostics.error(place, noSuch("parameter or input", given.name, known));
        }
    }
    return open;
}

Project withOneJudge(Project model, const std::vector<Formula>& open, std::size_t rows) {
    Assessment& assessment = model.assessments.front();
    model.vocabulary.attributes.clear();
    for (const Formula& input : open) {
        model.vocabulary.attributes.push_back({attributeFor(input)});
        findNamed(assessment.inputs, input.name)->value = attributeFor(input);
    }
    model.brains = {{.name = judgeName, .assessments = {assessment.name}}};
    model.kinds = {{judgeName, judgeName, static_cast<int>(std::max<std::size_t>(rows, 1))}};
    return model;
}

Json toJson(const NerveProgram& program, const NerveValue& value, const std::vector<InputRow>& rows) {
    switch (value.type) {
    case NERVE_BOOL:
        return value.as.boolean;
    case NERVE_NUMBER:
        return value.as.number;
    case NERVE_ENTITY:
        return rows[value.as.entity].name;
    case NERVE_MEMBER:
        return nerve_member_name(&program, value);
    default:
        return {};
    }
}

Json judge(const NerveProgram& program, const Assessment& assessment, const std::vector<Formula>& open,
           const std::vector<InputRow>& rows) {
    NerveWorld* world = nullptr;
    NerveAgent agent{};
    nerve_world_create(&program, nullptr, &world);
    const api::Owned<NerveWorld> owner(world);
    if (nerve_agent_create(world, nerve_find_kind(&program, judgeName), rows.size(), &agent) != NERVE_OK)
        throw std::bad_alloc();
    Json table = Json::array();
    for (std::size_t row = 0; row < rows.size(); ++row) {
        nerve_prop_write(world, agent, {row, NERVE_ENEMY, NERVE_ACKNOWLEDGED});
        for (std::size_t i = 0; i < open.size(); ++i)
            nerve_prop_set(world, agent, row, nerve_find_fact(&program, attributeFor(open[i]).c_str()), 0,
                           nerve_number(rows[row].values[i]));
        table.push(Json().set("name", rows[row].name));
    }
    nerve_begin(world, 0);
    nerve_tick(world, agent, nullptr);
    nerve_end(world);

    const auto read = [&](const std::string& expression, const std::string& over) {
        return api::readWatch(world, agent, api::createWatch(program, expression, over)->get());
    };
    for (const auto* formulas : {&assessment.inputs, &assessment.columns})
        for (const Formula& formula : *formulas)
            for (std::size_t row = 0; const NerveValue& value : read(formula.name, assessment.name))
                table.items()[row++].append(formula.name, toJson(program, value, rows));
    Json result;
    result.append("rows", std::move(table));
    for (const Formula& summary : assessment.summaries)
        result.append(summary.name, toJson(program, read(assessment.name + "." + summary.name, {}).front(), rows));
    return result;
}

} // namespace

std::vector<std::string> threatModels() {
    std::vector<std::string> names;
    for (const Project& preset : presets())
        if (findNamed(preset.assessments, "threat"))
            names.push_back(preset.name);
    return names;
}

Checked<Json> assessTable(std::string_view tableBytes, const std::string& tableName, const std::string& model,
                          const std::vector<Override>& overrides) {
    const std::vector<std::string> models = threatModels();
    if (std::find(models.begin(), models.end(), model) == models.end())
        return Checked<Json>::failure({"--model"}, noSuch("threat model", model, models));
    Checked<Json> result;
    Project project = *findNamed(presets(), model);
    // Its helpers serve only the inputs, which the table replaces.
    project.assessments = {project.assessments.back()};
    const std::vector<Formula> open = applyOverrides(project, overrides, result.diagnostics);
    Checked<std::vector<InputRow>> rows = readInputTable(tableBytes, open);
    rows.diagnostics.setFile(tableName);
    result.diagnostics.add(rows.diagnostics);
    if (result.diagnostics.hasErrors())
        return result;

    project = withOneJudge(std::move(project), open, rows->size());
    const Checked<std::string> exported = exportRuntime(project);
    if (!exported)
        return {std::nullopt, exported.diagnostics};
    result.value = judge(**api::loadProgram(*exported), project.assessments.front(), open, *rows);
    return result;
}

} // namespace nerve::sim
