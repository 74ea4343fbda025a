// What the parts of a brain test are read with: its names, its values and the places of its mistakes.
#pragma once

#include "core/base/text.h"
#include "core/compile/facts.h"
#include "core/lab/brain/plan.h"
#include "core/project/brain_test_format.h"

namespace nerve::lab::brain {

// Each `path` is a field of the test, such as "timeline[2].arguments".
class Reading {
public:
    Reading(const Project& project, const runtime::Program& program, const runtime::Brain& tested, const Plan& plan,
            Diagnostics& diagnostics);

    static Place placeOf(const BrainTest& test, const std::string& path) {
        return Place{}.in("test", test.name).at(path);
    }
    void error(const std::string& path, const std::string& message);
    void error(const std::string& path, std::string_view expression, const expr::Error& found);

    // The index of `name`, or -1 after an error.
    int choose(const std::string& what, const std::string& name, const std::vector<std::string>& known,
               const std::string& path);
    // Null after an error.
    const expr::Signature* action(const std::string& name, const std::string& path);
    bool isTick(int tick, const std::string& path);

    expr::Type type(const std::string& name) { return m_values.type(name, {}); }
    NerveValue value(const Json& json, expr::Type type, const std::string& path);
    // By parameter, those that the object gives. `what` is "argument" or the like.
    std::vector<std::optional<NerveValue>> given(const std::vector<expr::Argument>& parameters, const Json& object,
                                                 const std::string& what, const std::string& path);
    // The same with the defaults filled in; one that has none must be given.
    std::vector<NerveValue> all(const std::vector<expr::Argument>& parameters, const Json& object,
                                const std::string& what, const std::string& path);
    // `prefix` is the path of the record that has the object, with its dot.
    void facts(const Json& object, bool ofProp, const std::string& prefix, std::vector<NamedFact>& out);
    void variables(const Json& object, const std::string& prefix, std::vector<NamedFact>& out);
    void parameters(const Json& object, const std::string& prefix, std::vector<NamedFact>& out);

    // The keys that the record has, among those of the format. Elsewhere an unknown one is only a warning; here it is
    // most likely a misspelling that would let the test pass.
    template <class Record>
    std::vector<std::string> keysOf(const Record& record, const std::string& prefix) {
        static const Record defaults;
        std::vector<std::string> known;
        std::vector<std::string> present;
        const auto visit = [&](const auto& key) {
            known.emplace_back(key.name);
            if (!(record.*key.member == defaults.*key.member))
                present.emplace_back(key.name);
        };
        std::apply([&](const auto&... key) { (visit(key), ...); }, format::keys<Record>);
        for (const std::string& key : record.unknown.keys())
            error(prefix + key, noSuch("key", key, known));
        return present;
    }
    // Whether all that are `present` are `allowed`. `subject` is what they would have to go with.
    bool admit(const std::vector<std::string>& present, const std::vector<std::string>& allowed,
               const std::string& subject, const std::string& prefix);

    const Project& whole;
    const runtime::Schema& schema;
    const runtime::Brain& brain;
    const BrainTest& test;
    const Wording& wording;

private:
    bool isObject(const Json& json, const std::string& path);
    void name(const std::vector<compile::Fact>& facts, std::vector<NamedFact>& out) const;
    void passOn(const std::string& prefix);

    Diagnostics& m_diagnostics;
    Diagnostics m_found; // by the next, which knows nothing of steps
    compile::FactReader m_values;
};

std::vector<Step> readTimeline(Reading& reading);
// Adds the entities that expressions use to `mentioned`.
std::vector<Expected> readExpectations(Reading& reading, std::set<std::string>& mentioned);

} // namespace nerve::lab::brain
