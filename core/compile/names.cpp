#include "core/compile/names.h"

#include "core/base/text.h"
#include "core/compile/compile.h"

namespace nerve::compile {

bool Names::declare(const std::string& name, const Place& place) {
    const std::string& what = place.part.empty() ? place.section : place.part;
    std::string fault;
    if (++m_counts[what] > maxDeclarations) {
        m_diagnostics.error({place.section},
                            "the limit of " + std::to_string(maxDeclarations) + " for each list is passed");
        return false;
    }
    if (name.empty())
        fault = "this " + what + " needs a name";
    else if (m_spelling == identifier && expr::isKeyword(name))
        fault = quote(name) + " is a keyword of expressions; choose another name";
    else if (m_spelling == identifier && !expr::isIdentifier(name))
        fault = quote(name) +
                " cannot be used in expressions; use the letters a to z, digits and '_', starting with a letter";
    else if (const auto owner = m_owners.emplace(name, "taken by the " + what + " of that name"); !owner.second)
        fault = "the name " + quote(name) + " is " + owner.first->second;
    if (!fault.empty())
        m_diagnostics.error(place.at("name"), fault);
    return fault.empty();
}

} // namespace nerve::compile
