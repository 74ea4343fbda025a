#include "core/assist/candidates.h"
#include "core/assist/tokens.h"
#include "core/base/text.h"
#include "core/exchange/built_in_help.h"

#include <tuple>

namespace nerve::assist {
namespace {

using expr::Token;
using expr::Type;
using Source = Candidate::Source;

enum class Match { whole, start, startInOtherCase, startOfWord, inside, scattered, none };

Match matchOf(std::string_view spelt, std::string_view typed) {
    if (spelt.starts_with(typed))
        return spelt.size() == typed.size() ? Match::whole : Match::start;
    const std::string name = lowerCase(spelt);
    const std::string letters = lowerCase(typed);
    if (name.starts_with(letters))
        return Match::startInOtherCase;
    if (name.find('_' + letters) != std::string::npos || name.find(' ' + letters) != std::string::npos)
        return Match::startOfWord;
    // One letter is in too many names to tell anything.
    if (letters.size() == 1)
        return Match::none;
    if (name.find(letters) != std::string::npos)
        return Match::inside;
    std::size_t from = 0;
    for (const char letter : letters) {
        from = name.find(letter, from);
        if (from++ == std::string::npos)
            return Match::none;
    }
    return name[0] == letters[0] ? Match::scattered : Match::none;
}

// A test or a sum may well start with a value of another type, so bools and numbers are not preferred.
bool fits(Type type, Type expected) {
    if (expected.kind == Type::table || expected.kind == Type::entity)
        return type.kind == expected.kind;
    return type == expected && (isEnumerated(type) || type.kind == Type::vector);
}

struct Ranked {
    Candidate candidate;
    const Surroundings* view = nullptr;
    Match match = Match::none;
    bool isMisfit = false;
    std::size_t length = 0; // counts only once something is typed
    std::size_t views = 0;

    auto order() const { return std::tie(match, isMisfit, candidate.source, length, candidate.name); }
};

std::optional<Meaning> functionNamed(const Site& site, std::string_view name) {
    const Meaning meaning = meaningOf({std::string(name), Source::call}, site, site.views.front());
    return meaning.role.empty() ? std::nullopt : std::optional(meaning);
}

std::optional<Meaning> meaningOfName(const Site& site, std::string_view text, const Token& token) {
    for (const Surroundings& view : site.views) {
        const Caret caret = caretAt(site, view, text, token.span.begin + 1);
        for (const Candidate& found :
             candidatesAt(site, view, caret, [&](std::string_view name) { return name == token.text; }))
            if (found.source != Source::call)
                return meaningOf(found, site, view);
    }
    return std::nullopt;
}

const expr::Syntax& smallestAround(const expr::Syntax& syntax, std::size_t offset) {
    for (const expr::Syntax& operand : syntax.operands)
        if (operand.span.begin <= offset && offset < operand.span.end)
            return smallestAround(operand, offset);
    return syntax;
}

// Sets the text, the type and the span, if the expression around the token parses and that part compiles.
void explainPart(const Site& site, std::string_view text, const Token& token, Explanation& explanation) {
    for (const Surroundings& view : site.views) {
        const expr::Span whole = caretAt(site, view, text, token.span.begin).expression;
        // Blanked in place, so that its spans are the text's.
        const expr::Parsed parsed =
            expr::parse(std::string(whole.begin, ' ') += text.substr(whole.begin, whole.end - whole.begin));
        if (parsed.error || token.span.begin < parsed.syntax.span.begin || token.span.end > parsed.syntax.span.end)
            return;
        const expr::Syntax& part = smallestAround(parsed.syntax, token.span.begin);
        const Caret caret = caretAt(site, view, text, part.span.begin);
        if (const Type type = typeOf(part, view.scope, caret, caret.expected); type.kind != Type::invalid) {
            explanation.span = part.span;
            explanation.meaning.text = text.substr(part.span.begin, part.span.end - part.span.begin);
            explanation.meaning.type = nameOfType(type, view.scope);
            return;
        }
    }
}

std::vector<std::string> splitParameters(std::string_view list) {
    std::vector<std::string> parameters;
    for (std::size_t begin = 0; begin < list.size();) {
        const std::size_t end = std::min(list.find(", ", begin), list.size());
        parameters.emplace_back(list.substr(begin, end - begin));
        begin = end + 2;
    }
    return parameters;
}

} // namespace

Suggestions suggestionsAt(const Site& site, std::string_view text, std::size_t cursor) {
    Suggestions result;
    std::map<std::pair<std::string, bool>, Ranked> found;
    for (const Surroundings& view : site.views) {
        const Caret caret = caretAt(site, view, text, cursor);
        result.word = caret.word;
        result.expectsMember =
            result.expectsMember || (caret.wants == Caret::Wants::value && isEnumerated(caret.expected));
        const auto matches = [&](std::string_view name) { return matchOf(name, caret.typed) != Match::none; };
        for (const Candidate& each : candidatesAt(site, view, caret, matches)) {
            const Ranked ranked{each, &view, matchOf(each.name, caret.typed), !fits(each.type, caret.expected),
                                caret.typed.empty() ? 0 : each.name.size()};
            ++found.try_emplace({each.name, each.source == Source::call}, ranked).first->second.views;
        }
    }
    std::vector<const Ranked*> ranking;
    for (const auto& entry : found)
        if (!site.needsEveryView || entry.second.views == site.views.size())
            ranking.push_back(&entry.second);
    std::sort(ranking.begin(), ranking.end(), [](const Ranked* a, const Ranked* b) { return a->order() < b->order(); });
    ranking.resize(std::min(ranking.size(), maxSuggestions));
    for (const Ranked* each : ranking)
        result.list.push_back(meaningOf(each->candidate, site, *each->view));
    return result;
}

std::optional<Explanation> explain(const Site& site, std::string_view text, std::size_t offset) {
    const std::vector<Token> tokens = tokensOf(text);
    const auto token =
        std::find_if(tokens.begin(), tokens.end(), [&](const Token& each) { return offset < each.span.end; });
    if (token == tokens.end() || offset < token->span.begin)
        return std::nullopt;
    if (token->kind == Token::Kind::name || token->kind == Token::Kind::quoted) {
        const bool isCall = token->kind == Token::Kind::name && token + 1 != tokens.end() && isSymbol(token[1], "(");
        const std::optional<Meaning> meaning =
            isCall ? functionNamed(site, token->text) : meaningOfName(site, text, *token);
        return meaning ? std::optional(Explanation{*meaning, token->span}) : std::nullopt;
    }
    Explanation explanation{{.text = std::string(token->text), .help = std::string(builtInHelp("word", token->text))},
                            token->span};
    explainPart(site, text, *token, explanation);
    if (explanation.meaning.type.empty() && explanation.meaning.help.empty())
        return std::nullopt;
    return explanation;
}

std::optional<CallHint> callAt(const Site& site, std::string_view text, std::size_t cursor) {
    const Caret caret = caretAt(site, site.views.front(), text, cursor);
    const std::optional<Meaning> function = functionNamed(site, caret.function);
    if (!function)
        return std::nullopt;
    CallHint hint{*function};
    if (const BuiltInFunction* builtIn = findBuiltInFunction(caret.function); builtIn && caret.hasRows)
        if (!builtIn->overRows.empty())
            hint.function.parameters = builtIn->overRows;
    hint.parameters = splitParameters(hint.function.parameters);
    const bool takesMore = !hint.parameters.empty() && hint.parameters.back() == "…";
    hint.current = takesMore ? std::min(caret.argument, hint.parameters.size() - 1) : caret.argument;
    return hint;
}

std::optional<Diagnostic> overlookedMistake(const Site& site, std::string_view text) {
    if (!site.mayBeOverlooked || trim(text).empty())
        return std::nullopt;
    std::optional<expr::Error> furthest;
    for (const Surroundings& view : site.views) {
        expr::Code unused;
        const std::optional<expr::Error> error =
            expr::compile(text, view.wanted, view.scope, view.context, unused).error;
        if (!error)
            return std::nullopt;
        if (!furthest || error->span.begin > furthest->span.begin)
            furthest = error;
    }
    return Diagnostic{Severity::error, furthest->message, expr::locate(site.place, text, furthest->span)};
}

} // namespace nerve::assist
