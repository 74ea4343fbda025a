#include "app/cli/commands.h"
#include "app/cli/output.h"
#include "core/base/text.h"
#include "core/expr/compile.h"
#include "core/expr/machine.h"

#include <algorithm>
#include <iostream>

namespace nerve::cli {
namespace {

using expr::Type;

// Holds the values of --set, each of which may use those before it.
class Calculator {
public:
    // Reports the mistake, with a line that points at it.
    std::optional<expr::Symbol> evaluate(const std::string& text, const Place& place) {
        expr::Code code;
        const expr::Compiled compiled = expr::compile(text, {}, m_scope, {}, code);
        if (compiled.error) {
            const Place exact = expr::locate(place, text, compiled.error->span);
            report(Checked<int>::failure(exact, compiled.error->message).diagnostics);
            if (text.size() <= longestEcho)
                std::cerr << "  " << printable(text) << "\n  " << std::string(exact.column - 1, ' ')
                          << std::string(std::max(1, exact.length), '^') << '\n';
            return std::nullopt;
        }
        const std::array<expr::Cell, expr::worldCellCount> world{expr::absent, expr::boolCell(false)};
        expr::Machine machine(code, m_cells.data(), world.data(), nullptr, nullptr);
        std::array<expr::Cell, 3> value{};
        std::copy_n(machine.evaluate(compiled.expression), compiled.type.width(), value.begin());
        const expr::Symbol result{compiled.type,
                                  address(expr::Space::agent, static_cast<std::uint32_t>(m_cells.size()))};
        m_cells.insert(m_cells.end(), value.begin(), value.end());
        return result;
    }

    bool define(const sim::Override& given) {
        const Place place = Place{"--set"}.at(given.name);
        if (!expr::isIdentifier(given.name))
            return report(
                Checked<int>::failure(place, "a name has letters, digits and '_', and is no keyword").diagnostics);
        const std::optional<expr::Symbol> value = evaluate(given.value, place);
        if (value)
            m_scope.names[given.name] = *value;
        return value.has_value();
    }

    Json toJson(const expr::Symbol& symbol) const {
        const expr::Cell* cells = &m_cells[expr::indexOf(symbol.at)];
        if (!cells->exists())
            return {};
        if (symbol.type.kind == Type::vector)
            return Json().push(cells[0].number()).push(cells[1].number()).push(cells[2].number());
        return symbol.type.kind == Type::boolean ? Json(cells->isTrue()) : Json(cells->number());
    }

private:
    static constexpr std::size_t longestEcho = 200;

    expr::Scope m_scope;
    std::vector<expr::Cell> m_cells;
};

} // namespace

int eval(const Options& options) {
    Calculator calculator;
    for (const sim::Override& given : options.setup.overrides)
        if (!calculator.define(given))
            return invalidInput;
    const std::optional<expr::Symbol> result = calculator.evaluate(options.input, {});
    if (!result)
        return invalidInput;
    const Json value = calculator.toJson(*result);
    if (options.json)
        printJson(Json().set("value", value));
    else
        std::cout << (value.isNull() ? "none" : writeJsonLine(value)) << '\n';
    return fine;
}

} // namespace nerve::cli
