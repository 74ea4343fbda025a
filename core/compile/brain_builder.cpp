#include "core/compile/brain_builder.h"

#include "core/compile/work_limits.h"

namespace nerve::compile {

void BrainBuilder::report(const Place& place, std::string message) {
    if (lenient)
        diagnostics.warning(place, std::move(message));
    else
        diagnostics.error(place, std::move(message));
}

expr::Compiled BrainBuilder::expression(const std::string& text, expr::Type type, const expr::Context& context,
                                        const Place& place) {
    weigh(*this, text, place);
    expr::Compiled compiled = expr::compile(text, type, brain.scope, context, brain.code);
    if (compiled.error)
        report(*compiled.error, text, place);
    return compiled;
}

expr::Expression BrainBuilder::constant(const std::array<expr::Cell, 3>& value) {
    std::vector<expr::Cell>& constants = brain.code.constants;
    constants.insert(constants.end(), value.begin(), value.end());
    return {0, address(expr::Space::constants, static_cast<std::uint32_t>(constants.size() - value.size()))};
}

} // namespace nerve::compile
