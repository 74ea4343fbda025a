#include "core/debug/usual_names.h"

#include "core/base/text.h"
#include "core/expr/lexer.h"

namespace nerve::debug {

bool goesBy(std::string_view name, std::string_view usual) {
    return name.ends_with(usual) && (name.size() == usual.size() || name[name.size() - usual.size() - 1] == '_');
}

std::string findUsual(const std::vector<std::string>& names, std::string_view usual) {
    std::string found;
    for (const std::string& name : names)
        if (name == usual || (found.empty() && goesBy(name, usual)))
            found = name;
    return found;
}

std::string findUsualIn(std::string_view expression, std::string_view usual) {
    std::vector<expr::Token> tokens;
    expr::tokenize(expression, tokens);
    std::vector<std::string> names;
    for (const expr::Token& token : tokens)
        if (token.kind == expr::Token::Kind::name)
            names.emplace_back(token.text);
    return findUsual(names, usual);
}

const Formula* emergencyOf(const Assessment& assessment) {
    return goesBy(assessment.name, "threat") ? findNamed(assessment.summaries, "emergency") : nullptr;
}

const Assessment* threatAmong(const std::vector<const Assessment*>& kept) {
    const Assessment* found = nullptr;
    for (const Assessment* assessment : kept)
        if (emergencyOf(*assessment) && (!found || assessment->name == "threat"))
            found = assessment;
    return found;
}

} // namespace nerve::debug
