// Takes an expression apart. What its names mean is for term_names.cpp.
#include "core/debug/why/terms.h"

#include "core/base/text.h"
#include "core/expr/lexer.h"
#include "core/expr/names_used.h"

#include <climits>
#include <fmt/format.h>

namespace nerve::debug {
namespace {

using expr::Syntax;
using Form = Syntax::Form;

// Past these a value is shown, but does not open.
constexpr std::size_t mostReasons = 50'000;
constexpr std::size_t mostRowsOpened = 100;
constexpr std::size_t mostSharesNamed = 4;
constexpr std::size_t longestSetShown = 40;

bool isAmong(std::string_view text, std::initializer_list<std::string_view> words) {
    return std::ranges::find(words, text) != words.end();
}

bool isComparison(const Syntax& syntax) {
    return syntax.form == Form::binary && isAmong(syntax.text, {"==", "!=", "<", "<=", ">", ">=", "has"});
}

bool isLiteral(const Syntax& syntax) {
    return syntax.form == Form::number || syntax.form == Form::quoted ||
           (syntax.form == Form::name && isAmong(syntax.text, {"true", "false", "none", "self"}));
}

bool usesPrevious(const std::string& text) {
    return text.find("previous") != std::string::npos && expr::namesUsed(text).owners.contains("previous");
}

// Empty for a value that the language cannot spell.
std::string literalOf(const Probe& probe, const NerveValue& value) {
    if (value.type == NERVE_NUMBER)
        return "(" + formatNumber(value.as.number) + ")";
    if (value.type == NERVE_MEMBER)
        return probe.run().schema().scope.enumerations[value.enumeration].name + "." + probe.wordsFor(value);
    return value.type == NERVE_ABSENT ? "none" : value.type == NERVE_BOOL ? probe.wordsFor(value) : std::string();
}

std::string withPrevious(const std::string& text, const std::string& literal) {
    std::vector<expr::Token> tokens;
    expr::tokenize(text, tokens);
    std::string result = text;
    for (std::size_t i = tokens.size(); i-- > 0;)
        if (tokens[i].kind == expr::Token::Kind::name && tokens[i].text == "previous" &&
            (i == 0 || tokens[i - 1].text != "."))
            result.replace(tokens[i].span.begin, tokens[i].text.size(), literal);
    return result;
}

void addPart(std::vector<int>& parts, int reason) {
    if (reason >= 0 && std::ranges::count(parts, reason) == 0)
        parts.push_back(reason);
}

std::string listShares(std::vector<std::pair<double, std::string>> shares) {
    std::ranges::stable_sort(shares, std::greater(), [](const auto& share) { return std::abs(share.first); });
    std::vector<std::string> pieces;
    for (const auto& [share, name] : std::span(shares).first(std::min(shares.size(), mostSharesNamed)))
        pieces.push_back(fmt::format("{} {}{}", name, share < 0 ? "" : "+", displayNumber(share)));
    if (shares.size() > mostSharesNamed)
        pieces.push_back(fmt::format("and {} more", shares.size() - mostSharesNamed));
    return join(pieces, ", ");
}

} // namespace

PreviousValues readRemembered(Probe& probe, int agent) {
    PreviousValues values;
    for (const Assessment* assessment : probe.assessmentsOf(agent)) {
        for (const auto* formulas : {&assessment->inputs, &assessment->columns}) {
            for (const Formula& formula : *formulas) {
                if (!usesPrevious(formula.value))
                    continue;
                const std::vector<Probe::Subject> subjects = probe.subjects(agent, assessment->name);
                for (std::size_t row = 0; const NerveValue& value : probe.values(agent, formula.name, assessment->name))
                    values[{assessment->name, formula.name, subjects[row++].name}] = value;
            }
        }
        for (const Formula& summary : assessment->summaries)
            if (usesPrevious(summary.value))
                values[{assessment->name, summary.name, {}}] =
                    probe.value(agent, assessment->name + '.' + summary.name);
    }
    return values;
}

Terms::Terms(Probe& probe, int agent, PreviousValues previous, Explanation& out)
    : m_probe(probe), m_agent(agent), m_previous(std::move(previous)), m_out(out) {}

Terms::Binding Terms::bindingOf(const std::string& rows) {
    const Syntax syntax = expr::parse(rows).syntax;
    const bool picks = syntax.form == Form::rows && !syntax.operands.empty();
    const Syntax& table = picks ? syntax.operands[0] : syntax;
    return {picks ? syntax.text : std::string(), table.form == Form::name ? table.text : std::string()};
}

void Terms::openAssessments() {
    for (const Assessment* assessment : m_probe.assessmentsOf(m_agent)) {
        if (m_probe.isOfPlaces(assessment->name))
            continue;
        for (const Formula& summary : assessment->summaries)
            openFormula(*assessment, summary, -1);
        const std::size_t rows = std::min(subjectsOf(*assessment).size(), mostRowsOpened);
        for (int row = 0; row < static_cast<int>(rows); ++row)
            for (const Formula& column : assessment->columns)
                openFormula(*assessment, column, row);
    }
}

Terms::Opened Terms::openAtNode(int site, std::vector<Binding> rows, const std::string& expression) {
    m_values.clear();
    m_opened.clear();
    // A search may have filled these since.
    std::erase_if(m_subjects, [&](const auto& entry) { return m_probe.isOfPlaces(entry.first->name); });
    for (const Assessment* assessment : m_probe.assessmentsOf(m_agent))
        if (m_probe.isOfPlaces(assessment->name))
            for (const auto* formulas : {&assessment->inputs, &assessment->columns, &assessment->summaries})
                for (const Formula& formula : *formulas)
                    m_formulas.erase(m_formulas.lower_bound({&formula, -1}),
                                     m_formulas.lower_bound({&formula, INT_MAX}));
    const Context context{.spot = {site}, .rows = std::move(rows), .text = expression};
    const expr::Parsed parsed = expr::parse(expression);
    if (parsed.error)
        return {};
    Opened opened = open(context, parsed.syntax);
    opened.gist = gistOf(context, parsed.syntax);
    return opened;
}

Terms::Opened Terms::openSummary(const Assessment& assessment, const Formula& summary) {
    return openFormula(assessment, summary, -1);
}

Terms::Opened Terms::openFormula(const Assessment& assessment, const Formula& formula, int row) {
    if (const auto [known, isNew] = m_formulas.try_emplace({&formula, row}); !isNew)
        return known->second;
    Context context{.spot = {.assessment = assessment.name, .column = row < 0 ? std::string() : formula.name},
                    .row = row,
                    .assessment = &assessment,
                    .formula = &formula,
                    .text = formula.value};
    const std::string whole = assessment.name + '.' + formula.name;
    Reason reason{.detail = std::string(trim(formula.value)), .series = whole};
    NerveValue value = m_probe.value(m_agent, whole);
    if (row >= 0) {
        if (const std::string name = bindingOf(assessment.over).name; !name.empty())
            context.rows.push_back({name, assessment.name});
        context.rows.push_back({{}, assessment.name});
        context.subject = subjectsOf(assessment)[row].name;
        const std::vector<NerveValue> column = m_probe.values(m_agent, formula.name, assessment.name);
        value = row < std::ssize(column) ? column[row] : NerveValue();
        reason.series = whole == "salience.salience"                    ? formula.name
                        : findNamed(assessment.summaries, formula.name) ? assessment.name + ".rows." + formula.name
                                                                        : whole;
    }
    const std::string name = row < 0 ? whole : fmt::format("{} of {}", formula.name, context.subject);
    reason.title = name + " = " + m_probe.wordsFor(value);
    if (value.type != NERVE_NUMBER && value.type != NERVE_BOOL && row >= 0)
        reason.series.clear();
    std::string gist = fmt::format("{} is {}", name, m_probe.wordsFor(value));
    if (const expr::Parsed parsed = expr::parse(formula.value); !parsed.error && m_out.reasons.size() < mostReasons) {
        if (isSummary(context, parsed.syntax) || isComparison(parsed.syntax)) {
            // It is the whole formula, and needs no line of its own.
            if (const Opened inner = open(context, parsed.syntax); inner.reason >= 0)
                reason.parts = m_out.reasons[inner.reason].parts;
        } else {
            collect(context, parsed.syntax, reason.parts);
        }
        const bool isTelling = value.type == NERVE_BOOL || parsed.syntax.is(Form::call, "sum") ||
                               (value.type == NERVE_ABSENT && isSummary(context, parsed.syntax));
        if (const std::string inner = isTelling && !isLiteral(parsed.syntax) ? gistOf(context, parsed.syntax) : "";
            !inner.empty())
            gist = value.type == NERVE_BOOL ? inner : gist + inner.substr(std::min(inner.find(": "), inner.size()));
    }
    return m_formulas[{&formula, row}] = add(std::move(reason), value, std::move(gist));
}

std::optional<std::vector<NerveValue>> Terms::evaluateAll(const Context& context, const std::string& text) {
    const bool remembers = context.formula && usesPrevious(text);
    std::string spelt = text;
    if (remembers) {
        const auto found = m_previous.find({context.assessment->name, context.formula->name, context.subject});
        const NerveValue previous = found == m_previous.end() ? NerveValue() : found->second;
        if (text == "previous")
            return std::vector(static_cast<std::size_t>(std::max(context.row, 0) + 1), previous);
        spelt = withPrevious(text, literalOf(m_probe, previous));
    }
    const auto [entry, isNew] = m_values.try_emplace({context.spot, spelt});
    if (isNew)
        entry->second = m_probe.valuesAt(m_agent, context.spot, spelt, !remembers);
    return entry->second;
}

std::optional<NerveValue> Terms::evaluate(const Context& context, const std::string& text) {
    const std::optional<std::vector<NerveValue>> values = evaluateAll(context, text);
    const int row = std::max(context.row, 0);
    return values && row < std::ssize(*values) ? std::optional((*values)[row]) : std::nullopt;
}

Terms::Opened Terms::add(Reason reason, NerveValue value, std::string gist) {
    m_out.reasons.push_back(std::move(reason));
    return {static_cast<int>(m_out.reasons.size()) - 1, value, std::move(gist)};
}

// By itself the name could mean an event or a variable, but the other side makes it a member of its enumeration.
bool Terms::isBareMember(const Context& context, const Syntax& comparison, std::size_t side) {
    const Syntax& own = comparison.operands[side];
    if (own.form != Form::name)
        return false;
    const NerveValue other = evaluate(context, context.source(comparison.operands[1 - side])).value_or(NerveValue());
    if (other.type != NERVE_MEMBER && other.type != NERVE_TAGS)
        return false;
    const auto& members = m_probe.run().schema().scope.enumerations[other.enumeration].members;
    return std::ranges::count(members, own.text) > 0;
}

bool Terms::isSummary(const Context& context, const Syntax& syntax) {
    if (syntax.form != Form::call || syntax.operands.empty())
        return false;
    // These three also take numbers.
    return isAmong(syntax.text, {"count", "any", "all", "sum", "best", "least", "first"}) ||
           (isAmong(syntax.text, {"min", "max", "mean"}) && syntax.operands[0].form != Form::number &&
            !evaluate(context, context.source(syntax.operands[0])));
}

Terms::Opened Terms::open(const Context& context, const Syntax& syntax) {
    const std::string source = context.source(syntax);
    const std::size_t unknownBefore = m_probe.run().unknownAnswers();
    const std::optional<NerveValue> value = evaluate(context, source);
    const bool isUnknown = m_probe.run().unknownAnswers() > unknownBefore;
    if (!value || isLiteral(syntax) || m_out.reasons.size() >= mostReasons)
        return {-1, value.value_or(NerveValue())};
    Probe::Spot spot = context.spot;
    // Each summary has a `previous` of its own.
    spot.column += context.formula ? ' ' + context.formula->name : std::string();
    const std::tuple key(std::move(spot), context.row, source);
    if (const auto known = m_opened.find(key); known != m_opened.end())
        return known->second;
    Opened opened;
    if (syntax.form == Form::name) {
        opened = openName(context, syntax, *value);
    } else if (syntax.form == Form::member) {
        opened = openMember(context, syntax, *value);
    } else if (isSummary(context, syntax)) {
        opened = openRows(context, syntax, *value);
    } else {
        const bool isQuery = syntax.form == Form::call && findNamed(m_probe.run().schema().scope.queries, syntax.text);
        const std::string words = isQuery && isUnknown ? "unknown" : m_probe.wordsFor(*value);
        const std::string gist =
            isComparison(syntax) ? gistOfComparison(context, syntax, *value) : source + " is " + words;
        Reason reason{isComparison(syntax) ? gist : source + " = " + words};
        if (isQuery || isComparison(syntax)) {
            for (std::size_t i = 0; i < syntax.operands.size(); ++i)
                if (isQuery || !isBareMember(context, syntax, i))
                    collect(context, syntax.operands[i], reason.parts);
        } else {
            collect(context, syntax, reason.parts);
        }
        reason.detail = !isQuery ? "" : isUnknown ? "the game was never asked this" : "the answer to a query";
        if (context.rows.empty() && !context.assessment && m_probe.watch(source))
            reason.series = source;
        opened = add(std::move(reason), *value, gist);
    }
    return m_opened[key] = opened;
}

// Arithmetic and logic get no lines of their own.
void Terms::collect(const Context& context, const Syntax& syntax, std::vector<int>& parts) {
    const bool isQuery = syntax.form == Form::call && findNamed(m_probe.run().schema().scope.queries, syntax.text);
    if (syntax.form == Form::name || syntax.form == Form::member || isQuery || isComparison(syntax) ||
        isSummary(context, syntax))
        return addPart(parts, open(context, syntax).reason);
    const bool branches = syntax.is(Form::call, "if") && syntax.operands.size() == 3;
    const std::optional<NerveValue> test =
        branches ? evaluate(context, context.source(syntax.operands[0])) : std::nullopt;
    for (std::size_t i = 0; i < syntax.operands.size(); ++i)
        if (!test || i != (isTrue(*test) ? 2U : 1U))
            collect(context, syntax.operands[i], parts);
}

std::string Terms::gistOfComparison(const Context& context, const Syntax& syntax, const NerveValue& value) {
    const std::array values{evaluate(context, context.source(syntax.operands[0])),
                            evaluate(context, context.source(syntax.operands[1]))};
    const std::array sides{values[0].value_or(NerveValue()), values[1].value_or(NerveValue())};
    // More digits help only where equal numbers would give the other answer.
    const auto words = isTrue(value) == isAmong(syntax.text, {"==", "<=", ">="})
                           ? std::pair(m_probe.wordsFor(sides[0]), m_probe.wordsFor(sides[1]))
                           : m_probe.tellApart(sides[0], sides[1]);
    // A factor of 1 or a term of 0 changes nothing here, and would only be in the way.
    const auto essenceOf = [&](const Syntax& operand) -> const Syntax& {
        const bool isProduct = operand.is(Form::binary, "*");
        if ((isProduct || operand.is(Form::binary, "+")) && operand.operands[1].form == Form::call)
            if (const auto rest = evaluate(context, context.source(operand.operands[1]));
                rest && numberIn(*rest) == (isProduct ? 1 : 0))
                return operand.operands[0];
        return operand;
    };
    const auto side = [&](std::size_t i, const std::string& shown) {
        const Syntax& operand = essenceOf(syntax.operands[i]);
        const std::string source = context.source(operand);
        if (!values[i] || isLiteral(operand) || source == shown || isBareMember(context, syntax, i) ||
            (sides[i].type == NERVE_TAGS && shown.size() > longestSetShown))
            return source;
        // A value behind `time - seen_at` would read as that of `seen_at`.
        if (operand.form == Form::binary || operand.form == Form::unary)
            return fmt::format("({} = {})", source, shown);
        const bool isName = operand.form == Form::name || operand.form == Form::member;
        return isName && values[i]->type == NERVE_NUMBER ? source + ' ' + shown
               : isName                                  ? fmt::format("{} ({})", source, shown)
                                                         : fmt::format("{} (= {})", source, shown);
    };
    return fmt::format("{} {} {} is {}", side(0, words.first), syntax.text, side(1, words.second), isTrue(value));
}

std::string Terms::gistOf(const Context& context, const Syntax& syntax) {
    const std::optional<NerveValue> value = evaluate(context, context.source(syntax));
    const std::vector<Syntax>& operands = syntax.operands;
    const auto holds = [&](const Syntax& test) {
        return isTrue(evaluate(context, context.source(test)).value_or(NerveValue()));
    };
    if (!value)
        return context.source(syntax);
    if (syntax.is(Form::call, "exists") && isTrue(*value))
        if (const std::optional<NerveValue> own = evaluate(context, context.source(operands[0])))
            return fmt::format("{} exists ({})", context.source(operands[0]), m_probe.wordsFor(*own));
    if (syntax.is(Form::unary, "not") || syntax.is(Form::call, "exists"))
        return gistOf(context, operands[0]);
    if (syntax.is(Form::call, "if") && operands.size() == 3) {
        const Syntax& taken = operands[holds(operands[0]) ? 1 : 2];
        return gistOf(context, value->type == NERVE_BOOL && !isLiteral(taken) ? taken : operands[0]);
    }
    if (syntax.is(Form::binary, "and") || syntax.is(Form::binary, "or")) {
        // The side that settles it, or else both.
        const bool settling = syntax.text == "or";
        if (isTrue(*value) == settling)
            return gistOf(context, operands[holds(operands[0]) == settling ? 0 : 1]);
        return gistOf(context, operands[0]) + ", and " + gistOf(context, operands[1]);
    }
    const Opened opened = open(context, syntax);
    return opened.gist.empty() ? context.source(syntax) : opened.gist;
}

void Terms::collectGlobals(const Context& context, const Syntax& syntax, std::vector<int>& parts) {
    if (syntax.form == Form::name &&
        (findNamed(m_probe.project().parameters, syntax.text) || findNamed(m_probe.project().variables, syntax.text)))
        addPart(parts, open(context, syntax).reason);
    for (const Syntax& operand : syntax.operands)
        collectGlobals(context, operand, parts);
}

Terms::Opened Terms::openRows(const Context& context, const Syntax& call, const NerveValue& value) {
    const std::string source = context.source(call);
    Reason reason{source + " = " + m_probe.wordsFor(value)};
    std::string gist = source + " is " + m_probe.wordsFor(value);
    if (context.rows.empty() && !context.assessment && m_probe.watch(source))
        reason.series = source;
    const Syntax& rows = call.operands[0];
    const bool picks = rows.form == Form::rows;
    const std::string table = context.source(picks ? rows.operands[0] : rows);
    Context inner = context;
    inner.spot.rows = picks && !rows.text.empty() ? rows.text + " in " + table : table;
    inner.rows.push_back(
        {picks ? rows.text : std::string(), table == "rows" && context.assessment ? context.assessment->name : table});
    // A watch goes through one table at a time.
    const auto all = context.row < 0 ? evaluateAll(inner, "1") : std::nullopt;
    if (!all) {
        collectGlobals(context, call, reason.parts);
        return add(std::move(reason), value, std::move(gist));
    }
    const Syntax* filter = picks && rows.operands.size() == 2 ? &rows.operands[1] : nullptr;
    const Syntax* term = call.operands.size() == 2 ? &call.operands[1] : nullptr;
    std::vector<std::pair<double, std::string>> shares;
    std::string firstRefusal;
    std::size_t passed = 0;
    for (inner.row = 0; inner.row < static_cast<int>(std::min(all->size(), mostRowsOpened)); ++inner.row) {
        const std::string name = describeRow(inner, "it");
        Reason row{name};
        const bool passes = !filter || isTrue(evaluate(inner, context.source(*filter)).value_or(NerveValue()));
        if (filter) {
            row.detail = gistOf(inner, *filter);
            collect(inner, *filter, row.parts);
        }
        if (!passes) {
            row.title += ": left out";
            firstRefusal = firstRefusal.empty() ? name + ", " + row.detail : firstRefusal;
        } else if (const Opened own = term ? open(inner, *term) : Opened(); own.reason >= 0) {
            const double total = numberIn(value).value_or(0);
            const std::optional<double> share = call.text == "sum" ? numberIn(own.value) : std::nullopt;
            const Reason& opened = m_out.reasons[own.reason];
            row.title += ": " + m_probe.wordsFor(own.value);
            if (share && total > 0 && *share >= 0)
                row.title += fmt::format(" ({:.0f}%)", 100 * *share / total);
            if (share)
                shares.emplace_back(*share, name);
            if (filter || opened.parts.empty())
                addPart(row.parts, own.reason);
            else
                row = {row.title,    opened.detail.empty() ? opened.title : opened.detail, opened.parts, {}, {}, {},
                       opened.series};
        }
        passed += passes ? 1 : 0;
        reason.parts.push_back(add(std::move(row), {}, {}).reason);
    }
    const std::string& shownTable = inner.rows.back().table;
    if (all->size() > mostRowsOpened)
        reason.detail = fmt::format("the first {} of {} rows", mostRowsOpened, all->size());
    else if (all->empty())
        reason.detail = "nothing is in " + shownTable;
    else if (passed == 0)
        reason.detail = all->size() == 1
                            ? "for " + firstRefusal
                            : fmt::format("all {} of {} are left out; for {}", all->size(), shownTable, firstRefusal);
    else
        reason.detail = listShares(std::move(shares));
    gist += reason.detail.empty() ? "" : ": " + reason.detail;
    return add(std::move(reason), value, std::move(gist));
}

} // namespace nerve::debug
