// Checks the expectations of a brain test, resolves them, and puts them into words.
#include "core/expr/names_used.h"
#include "core/lab/brain/reading.h"

#include <fmt/format.h>

namespace nerve::lab::brain {
namespace {

struct Form {
    std::vector<std::string> keys;          // the first names it
    std::string BrainExpectation::*subject; // an action or an expression
    const char* verb;
};

// In the order of Expected::Form.
const std::vector<Form>& forms() {
    static const std::vector<Form> all{
        {{"starts", "arguments", "times"}, &BrainExpectation::starts, " to start"},
        {{"running", "arguments"}, &BrainExpectation::running, " to be running"},
        {{"aborted", "arguments", "times"}, &BrainExpectation::aborted, " to be aborted"},
        {{"never_starts", "arguments"}, &BrainExpectation::neverStarts, " not to start"},
        {{"nothing_else", "except"}, nullptr, "nothing else to start"},
        {{"holds"}, &BrainExpectation::holds, " to hold"},
        {{"eventually"}, &BrainExpectation::eventually, " to become true"}};
    return all;
}

std::string rangeInWords(const BrainExpectation& written, bool finds) {
    if (written.tick)
        return fmt::format(" at tick {}", *written.tick);
    if (written.from && written.by)
        return fmt::format(" from tick {} to {}", *written.from, *written.by);
    if (written.by)
        return fmt::format(" {} tick {}", finds ? "by" : "up to", *written.by);
    return written.from ? fmt::format(" from tick {} on", *written.from) : "";
}

void readRange(Reading& in, const BrainExpectation& written, const std::string& prefix, Expected& expected) {
    if (written.tick && (written.from || written.by))
        in.error(prefix + "tick", "give either 'tick', or 'from' and 'by'");
    bool areTicks = true;
    for (const auto& [key, tick] : {std::pair("tick", written.tick), {"from", written.from}, {"by", written.by}})
        areTicks = (!tick || in.isTick(*tick, prefix + key)) && areTicks;
    expected.from = written.tick.value_or(written.from.value_or(0));
    expected.by = written.tick.value_or(written.by.value_or(in.test.ticks - 1));
    if (areTicks && expected.from > expected.by)
        in.error(prefix + "by", "this lies before 'from', which leaves no tick to look at");
}

void checkExpression(Reading& in, const std::string& text, const std::string& path, std::set<std::string>& mentioned) {
    const std::set<std::string> used = expr::namesUsed(text).owners;
    expr::Symbols entities;
    for (const std::string& name : in.test.entities) {
        entities[name] = {{expr::Type::entity}, expr::firstParameter};
        if (!used.contains(name))
            continue;
        mentioned.insert(name);
        if (in.brain.scope.names.contains(name) || findNamed(in.whole.assessments, name))
            return in.error(path, quote(name) + " is both an entity and a name of the project; rename the entity");
    }
    expr::Code unused;
    const expr::Compiled compiled =
        expr::compile(text, {expr::Type::boolean}, in.brain.scope, {.locals = &entities, .parameterCells = 1}, unused);
    if (compiled.error)
        in.error(path, text, *compiled.error);
}

std::optional<Expected> read(Reading& in, const BrainExpectation& written, const std::string& path,
                             std::set<std::string>& mentioned) {
    const std::string prefix = path + ".";
    const std::vector<std::string> present = in.keysOf(written, prefix);
    const auto form = std::find_if(forms().begin(), forms().end(), [&](const Form& one) {
        return std::find(present.begin(), present.end(), one.keys[0]) != present.end();
    });
    if (form == forms().end()) {
        if (written.unknown.isNull())
            in.error(path, "this expects nothing; it needs one of: starts, running, aborted, never_starts, "
                           "nothing_else, holds, eventually");
        return std::nullopt;
    }
    std::vector<std::string> allowed = form->keys;
    allowed.insert(allowed.end(), {"then", "from", "by"});
    in.admit(present, allowed, quote(form->keys[0]), prefix);

    Expected expected{.form = static_cast<Expected::Form>(form - forms().begin()),
                      .then = written.then,
                      .times = written.times,
                      .except = written.except};
    readRange(in, written, prefix, expected);
    if (written.times.value_or(1) < 1)
        in.error(prefix + "times", "this must be at least 1; 'never_starts' says that an action does not start");
    for (const std::string& name : written.except)
        in.action(name, prefix + "except");
    if (expected.form == Expected::holds || expected.form == Expected::eventually) {
        expected.words = expected.expression = written.*form->subject;
        checkExpression(in, expected.expression, prefix + form->keys[0], mentioned);
    } else if (const expr::Signature* action =
                   form->subject ? in.action(written.*form->subject, prefix + form->keys[0]) : nullptr) {
        expected.calls = {action, in.given(action->parameters, written.arguments, "argument", prefix + "arguments")};
        expected.words = in.wording.call(expected.calls);
    }
    expected.words += form->verb;
    if (written.times)
        expected.words += *written.times == 1 ? " once" : fmt::format(" {} times", *written.times);
    expected.words += rangeInWords(written, expected.finds());
    return expected;
}

} // namespace

std::vector<Expected> readExpectations(Reading& reading, std::set<std::string>& mentioned) {
    if (reading.test.expect.empty())
        reading.error("expect", "a test needs something to expect");
    std::vector<Expected> all;
    bool canFollow = false;
    for (int number = 1; const BrainExpectation& written : reading.test.expect) {
        const std::string path = fmt::format("expect[{}]", number++);
        if (written.then && !canFollow)
            reading.error(path + ".then", "there is no 'starts', 'aborted' or 'eventually' before this to follow");
        std::optional<Expected> expected = read(reading, written, path, mentioned);
        canFollow = canFollow || !expected || expected->finds();
        if (expected)
            all.push_back(std::move(*expected));
    }
    return all;
}

} // namespace nerve::lab::brain
