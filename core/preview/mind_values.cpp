#include "core/preview/mind_values.h"

#include "core/base/text.h"
#include "core/debug/probe.h"
#include "core/expr/syntax.h"

#include <algorithm>

namespace nerve::preview {
namespace {

using debug::Reading;
using expr::Syntax;
using Form = Syntax::Form;
using Found = std::optional<Reading>;

Found among(const std::vector<debug::NamedReading>& list, const std::string& name) {
    const debug::NamedReading* found = findNamed(list, name);
    return found ? Found(found->value) : std::nullopt;
}

Reading numberReading(std::optional<double> number) {
    return {number ? debug::displayNumber(*number) : std::string(), number};
}

Found fieldOf(const debug::PropView& prop, const std::string& name) {
    const std::pair<const char*, std::optional<double>> fields[] = {{"distance", prop.distance},
                                                                    {"health", prop.health},
                                                                    {"energy", prop.energy},
                                                                    {"salience", prop.salience},
                                                                    {"alive", prop.alive ? 1 : 0}};
    for (const auto& [field, value] : fields)
        if (name == field)
            return numberReading(value);
    return std::nullopt;
}

struct Reader {
    Found own(const std::string& name) const {
        for (const auto* list : {&mind.facts, &mind.variables, &mind.parameters})
            if (Found found = among(*list, name))
                return found;
        return std::nullopt;
    }

    Found ofRow(const std::string& field) const {
        if (row < 0)
            return std::nullopt;
        const bool overProps = rows.table == "props" || rows.table == "hostiles" || rows.table == "friends" ||
                               rows.table == "neutrals" || rows.table == "stimuli" || rows.table == "members";
        if (overProps)
            return row < std::ssize(mind.props) ? fieldOf(mind.props[row], field) : std::nullopt;
        return among(mind.facts, rows.table + "[" + std::to_string(row + 1) + "]." + field);
    }

    Found read(const Syntax& syntax) const {
        if (syntax.form == Form::name) {
            if (rows.table.empty() || !rows.name.empty())
                return own(syntax.text);
            // Here a name that the agent has as a fact may well be a field of the row.
            const Found field = ofRow(syntax.text);
            return field ? field : among(mind.parameters, syntax.text);
        }
        if (syntax.is(Form::call, "exists") && syntax.operands.size() == 1) {
            const Found inner = read(syntax.operands[0]);
            return inner ? Found(numberReading(inner->text.empty() ? 0 : 1)) : std::nullopt;
        }
        return syntax.form == Form::member ? member(syntax.operands[0], syntax.text) : std::nullopt;
    }

    Found member(const Syntax& owner, const std::string& name) const {
        if (owner.is(Form::name, "self"))
            return own(name);
        if (owner.is(Form::name, "it") || owner.is(Form::name, rows.name))
            return ofRow(name);
        if (const auto* table = owner.form == Form::name ? findNamed(mind.assessments, owner.text) : nullptr)
            return among(table->summaries, name);
        Found entity = read(owner);
        if (!entity || entity->text.empty())
            return entity;
        const auto prop = std::find_if(mind.props.begin(), mind.props.end(),
                                       [&](const debug::PropView& view) { return view.entity == entity->entity; });
        return entity->entity < 0 || prop == mind.props.end() ? std::nullopt : fieldOf(*prop, name);
    }

    const debug::Mind& mind;
    const RowSource& rows;
    int row;
};

} // namespace

const debug::Score* bestScoreOf(const debug::Mind& mind, const std::string& graph, const std::string& choice) {
    const debug::Score* best = nullptr;
    for (const debug::Score& score : mind.scores)
        if (score.graph == graph && score.choice == choice &&
            (!best || std::pair(score.chosen, score.utility) > std::pair(best->chosen, best->utility)))
            best = &score;
    return best;
}

std::optional<Reading> readingIn(const debug::Mind& mind, const std::string& term, const RowSource& rows, int row) {
    const expr::Parsed parsed = expr::parse(term);
    return parsed.error ? std::nullopt : Reader{mind, rows, row}.read(parsed.syntax);
}

} // namespace nerve::preview
