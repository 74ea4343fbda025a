#include "core/preview/reasoner_model.h"

#include "core/base/text.h"
#include "core/compile/built_ins.h"
#include "core/expr/lexer.h"
#include "core/expr/names_used.h"
#include "core/presets/presets.h"
#include "core/project/graph_shape.h"

#include <algorithm>
#include <cmath>

namespace nerve::preview {
namespace {

std::string settingOf(const Node& node, std::string_view name) {
    return std::string(trim(settingText(node.settings[name])));
}

bool hasChoices(const Node& node) {
    const NodeDescriptor* descriptor = findDescriptor(node.type);
    return descriptor && descriptor->port(Role::choice);
}

std::vector<const Node*> childrenOf(const Graph& graph, const Node& parent, Role role) {
    std::vector<const Node*> children;
    for (const std::string& id : parent.children) {
        const Node* child = graph.find(id);
        const NodeDescriptor* descriptor = child ? findDescriptor(child->type) : nullptr;
        if (descriptor && descriptor->role == role && !child->isOff &&
            std::find(children.begin(), children.end(), child) == children.end())
            children.push_back(child);
    }
    return children;
}

// Without the graphs and scenarios, which are large and not needed.
Project declarationsOf(const Project& project) {
    return *applyPresets({.vocabulary = project.vocabulary,
                          .parameters = project.parameters,
                          .variables = project.variables,
                          .assessments = project.assessments,
                          .brains = project.brains,
                          .kinds = project.kinds});
}

std::set<std::string> rowNamesOf(const Project& project, const Node& choice) {
    const std::string each = settingOf(choice, "each");
    const RowSource rows = rowSourceOf(each);
    if (each.empty() || !rows.name.empty())
        return each.empty() ? std::set<std::string>() : std::set<std::string>{"it", rows.name};
    std::set<std::string> names{"it"};
    const auto add = [&](const auto& list) {
        for (const auto& field : list)
            names.insert(field.name);
    };
    if (const Attribute* table = findNamed(project.vocabulary.attributes, rows.table)) {
        add(table->fields);
        return names;
    }
    add(project.vocabulary.attributes);
    for (const auto& field : compile::builtInPropFields())
        names.insert(field.first);
    if (const Assessment* assessment = findNamed(project.assessments, rows.table)) {
        add(assessment->inputs);
        add(assessment->columns);
    }
    return names;
}

std::optional<double> numberIn(const Json& value) {
    return value.isNumber() || value.isBool() ? std::optional(value.asNumber()) : parseNumber(settingText(value));
}

// The values that a project declares, as the first kind that runs the graph has them.
class Declared {
public:
    Declared(const Project& project, const std::string& graph) : m_project(project) {
        for (const Kind& kind : project.kinds)
            m_kinds.push_back(&kind);
        std::stable_partition(m_kinds.begin(), m_kinds.end(), [&](const Kind* kind) {
            const Brain* brain = findNamed(project.brains, kind->brain);
            return brain && std::count(brain->graphs.begin(), brain->graphs.end(), graph) > 0;
        });
    }

    std::optional<double> own(const std::string& name) const {
        if (const Parameter* parameter = findNamed(m_project.parameters, name))
            return numberIn(parameter->value);
        if (const Variable* variable = findNamed(m_project.variables, name))
            return numberIn(variable->initial);
        const Attribute* attribute = findNamed(m_project.vocabulary.attributes, name);
        return !attribute ? std::nullopt : numberIn(fact(name).isNull() ? attribute->initial : fact(name));
    }

    std::optional<double> ofRow(const std::string& each, const std::string& text) const {
        const RowSource source = rowSourceOf(each);
        const Attribute* table = findNamed(m_project.vocabulary.attributes, source.table);
        return table ? cellOf(*table, sampleRow(*table, source.filter), text) : std::nullopt;
    }

private:
    static std::optional<double> cellOf(const Attribute& table, const Json& row, const std::string& text) {
        const Field* field = findNamed(table.fields, text.substr(text.find('.') + 1));
        return field ? numberIn(row.find(field->name) ? row[field->name] : field->initial) : std::nullopt;
    }

    // The first that the filter names, as in `weapon.name == rifle`, or that passes it; else the first of all.
    Json sampleRow(const Attribute& table, const std::string& filter) const {
        const std::set<std::string> named = expr::namesUsed(filter).owners;
        const auto isNamed = [&](const Json& cell) { return cell.isText() && named.contains(cell.asText()); };
        const TermFinder terms(m_project);
        for (const Kind* kind : m_kinds) {
            for (const Json& row : kind->facts[table.name].items()) {
                const auto valueOf = [&](const Term& term) {
                    const std::optional<double> cell = cellOf(table, row, term.text);
                    return cell ? cell : own(term.text);
                };
                if (std::any_of(row.items().begin(), row.items().end(), isNamed) ||
                    terms.evaluate("if(" + filter + ", 1, 0)", valueOf) == 1)
                    return row;
            }
        }
        return fact(table.name).size() > 0 ? fact(table.name).items().front() : Json();
    }

    const Json& fact(const std::string& name) const {
        static const Json none;
        for (const Kind* kind : m_kinds)
            if (const Json* value = kind->facts.find(name))
                return *value;
        return none;
    }

    const Project& m_project;
    std::vector<const Kind*> m_kinds;
};

// Away from 0, to 1, 2, 2.5, 3, 4, 5, 6 or 8 times a power of ten.
double roundOutwards(double number) {
    if (number == 0 || std::abs(number) > 1e300)
        return number;
    const double unit = std::pow(10, std::floor(std::log10(std::abs(number))));
    for (const double step : {1.0, 2.0, 2.5, 3.0, 4.0, 5.0, 6.0, 8.0})
        if (std::abs(number) <= step * unit)
            return std::copysign(step * unit, number);
    return std::copysign(10 * unit, number);
}

void widen(ReasonerInput& input, double mark) {
    input.least = std::min(input.least, roundOutwards(mark));
    input.most = std::max(input.most, roundOutwards(mark));
}

// So that a slider goes past the place where something happens. Shares end at 1.
void widenPast(ReasonerInput& input, double mark) {
    widen(input, std::abs(mark) <= 1 ? mark : mark * 1.2);
}

} // namespace

ReasonerModel::ReasonerModel(const Project& project, const Graph& graph, const Node& reasoner)
    : m_graph(graph.name), m_reasoner(reasoner),
      m_selection(reasoner.type == "weighted_selector" ? "weighted"
                  : reasoner.type == "reasoner"        ? settingOf(reasoner, "select")
                                                       : "") {
    const Project declarations = declarationsOf(project);
    m_terms = TermFinder(declarations);
    if (m_selection.empty())
        m_selection = "highest";
    for (const Node* choice : childrenOf(graph, reasoner, Role::choice)) {
        m_choices.push_back({*choice});
        m_rowNames.push_back(rowNamesOf(declarations, *choice));
        for (const Node* consideration : childrenOf(graph, *choice, Role::consideration))
            m_choices.back().considerations.push_back(resolveUse(project, *consideration));
    }
    findInputs(declarations);
    suggestValues(declarations);
}

template <class Visit>
void ReasonerModel::forEachNode(Visit visit) const {
    visit(m_reasoner, -1);
    for (int i = 0; i < std::ssize(m_choices); ++i) {
        for (const Node& consideration : m_choices[i].considerations)
            visit(consideration, i);
        visit(m_choices[i].node, i);
    }
}

// `it.ammo` and `weapon.ammo` are one input, and so are `self.health` and `health`.
ReasonerInput ReasonerModel::inputFor(const Term& term, int choice) const {
    const std::set<std::string> owners = expr::namesUsed(term.text).owners;
    const bool ofRow = choice >= 0 && std::any_of(owners.begin(), owners.end(), [&](const std::string& owner) {
                           return m_rowNames[choice].contains(owner);
                       });
    std::string text = term.text;
    if (!ofRow && text.starts_with("self.")) {
        text.erase(0, 5);
    } else if (ofRow && text.starts_with("it.")) {
        const std::string row = rowSourceOf(settingOf(m_choices[choice].node, "each")).name;
        text.replace(0, 3, row.empty() ? row : row + ".");
    }
    return {text, ofRow ? choice : -1, term.isBool};
}

int ReasonerModel::indexOf(const Term& term, int choice) const {
    const ReasonerInput wanted = inputFor(term, choice);
    const auto found = std::find_if(m_inputs.begin(), m_inputs.end(), [&](const ReasonerInput& input) {
        return input.text == wanted.text && input.choice == wanted.choice && input.isBool == wanted.isBool;
    });
    return found == m_inputs.end() ? -1 : static_cast<int>(found - m_inputs.begin());
}

void ReasonerModel::findInputs(const Project& project) {
    forEachNode([&](const Node& node, int choice) {
        for (const std::string& setting : scoredSettings(node))
            m_terms.rewrite(settingOf(node, setting), [&](const Term& term) {
                if (indexOf(term, choice) < 0)
                    m_inputs.push_back(inputFor(term, choice));
                return term.text;
            });
    });
    for (ReasonerInput& input : m_inputs)
        input.isParameter = input.choice < 0 && findNamed(project.parameters, input.text);
    std::stable_sort(m_inputs.begin(), m_inputs.end(), [](const ReasonerInput& a, const ReasonerInput& b) {
        return std::pair(a.isParameter, a.choice) < std::pair(b.isParameter, b.choice);
    });
}

void ReasonerModel::suggestValues(const Project& project) {
    const Declared declared(project, m_graph);
    InputValues known;
    for (const ReasonerInput& input : m_inputs)
        known.push_back(input.choice < 0 ? declared.own(input.text)
                                         : declared.ofRow(settingOf(m_choices[input.choice].node, "each"), input.text));
    forEachNode([&](const Node& node, int choice) {
        for (const std::string& setting : scoredSettings(node)) {
            std::set<int> open;
            const std::string arithmetic = m_terms.rewrite(settingOf(node, setting), [&](const Term& term) {
                if (const int index = indexOf(term, choice); !m_inputs[index].isParameter && !term.isBool)
                    open.insert(index);
                return "x";
            });
            std::vector<expr::Token> tokens;
            expr::tokenize(arithmetic, tokens);
            for (const int index : open)
                for (const expr::Token& token : tokens)
                    widenPast(m_inputs[index], token.kind == expr::Token::Kind::number ? token.number : 0);
            if (setting == "input" && open.size() == 1)
                for (const char* end : {"low", "high"})
                    widenPast(m_inputs[*open.begin()], evaluate(settingOf(node, end), choice, known).value_or(0));
        }
    });
    for (std::size_t i = 0; i < m_inputs.size(); ++i) {
        ReasonerInput& input = m_inputs[i];
        const Parameter* parameter = input.isParameter ? findNamed(project.parameters, input.text) : nullptr;
        const double value = known[i].value_or(0);
        if (const std::optional<double> full = declared.own("max_" + input.text))
            input.most = std::max({*full, value, 1.0});
        else
            widen(input, std::abs(value) <= 1 ? value : 2 * value);
        if (input.text.ends_with("distance"))
            widen(input, 10);
        if (parameter && parameter->min && parameter->max && *parameter->min < *parameter->max) {
            input.least = *parameter->min;
            input.most = *parameter->max;
        }
        input.start = known[i] ? value : input.isBool ? 0 : input.most == 1 ? 1 : (input.least + input.most) / 2;
    }
}

InputValues ReasonerModel::startValues() const {
    InputValues values;
    for (const ReasonerInput& input : m_inputs)
        values.emplace_back(input.start);
    return values;
}

std::string ReasonerModel::rewrite(const std::string& expression, int choice,
                                   const std::vector<std::string>& names) const {
    return m_terms.rewrite(expression, [&](const Term& term) {
        const int index = indexOf(term, choice);
        return index < 0 ? "none" : names[index];
    });
}

std::optional<double> ReasonerModel::evaluate(const std::string& expression, int choice,
                                              const InputValues& values) const {
    return m_terms.evaluate(expression, [&](const Term& term) {
        const int index = indexOf(term, choice);
        return index < 0 ? std::nullopt : values[index];
    });
}

const Node* reasonerAround(const Graph& graph, const std::string& id) {
    Diagnostics reportedElsewhere;
    const GraphShape shape = shapeOf(graph, reportedElsewhere);
    const Node* node = graph.find(id);
    for (int at = node ? static_cast<int>(node - graph.nodes.data()) : -1; at >= 0; at = shape.nodes[at].parent)
        if (hasChoices(graph.nodes[at]))
            return &graph.nodes[at];
    const auto first = std::find_if(graph.nodes.begin(), graph.nodes.end(), hasChoices);
    return first == graph.nodes.end() ? nullptr : &*first;
}

Node resolveUse(const Project& project, const Node& node) {
    if (node.type != "use")
        return node;
    const Project filled =
        *applyPresets({.considerations = project.considerations, .graphs = {{.nodes = std::vector{node}}}});
    for (Node named : filled.considerations) {
        if (named.id != settingOf(node, "name") || named.type == "use")
            continue;
        for (const std::string& setting : scoredSettings(node))
            named.settings.set(setting, node.settings[setting]);
        named.label = node.label.empty() ? named.id : node.label;
        named.id = node.id;
        return named;
    }
    return node;
}

std::vector<std::string> scoredSettings(const Node& node) {
    std::vector<std::string> names;
    if (const NodeDescriptor* descriptor = findDescriptor(node.type))
        for (const Setting& setting : descriptor->settings)
            if (setting.kind == SettingKind::expression && setting.type == "number" && setting.name != "every" &&
                setting.name != "within" && !settingOf(node, setting.name).empty())
                names.emplace_back(setting.name);
    return names;
}

} // namespace nerve::preview
