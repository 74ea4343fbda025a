#include "core/exchange/btcpp/nodes.h"

#include "core/base/text.h"
#include "core/exchange/btcpp/built_ins.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace nerve::btcpp {
namespace {

Syntax equality(Syntax left, Syntax right) {
    return {Syntax::chain, "==", {std::move(left), std::move(right)}, {"=="}};
}

// Translates one element, whose children are already drafts. Whatever may throw NoEqual comes before they are moved.
class ElementTranslator {
public:
    ElementTranslator(Translation& translation, int tree, const Element& element, std::vector<Draft> children)
        : m_translation(translation), m_translator(translation.translator), m_tree(tree), m_element(element),
          m_children(std::move(children)) {}

    Draft run() {
        m_translator.enter(m_tree, m_element.place);
        m_help = m_element.notes;
        if (const std::string* description = take("_description"))
            addLine(m_help, *description);
        Draft draft;
        try {
            draft = translate();
        } catch (const NoEqual& failure) {
            draft = placeholder(failure.cause, std::move(m_children));
            draft.node.label = m_element.type;
            takeAll(Blackboards::remaps);
        }
        if (const std::string* name = take("name"))
            draft.node.label = *name;
        noteTheRest();
        addLine(draft.node.help, m_help);
        return addConditions(std::move(draft));
    }

private:
    const std::string* take(std::string_view attribute) {
        m_taken.emplace(attribute);
        return m_element.find(attribute);
    }

    void takeAll(bool (*fits)(const std::string&)) {
        for (const Property& attribute : m_element.attributes)
            if (fits(attribute.name))
                m_taken.insert(attribute.name);
    }

    const std::string& need(std::string_view attribute) {
        const std::string* value = take(attribute);
        if (!value)
            throw NoEqual{"it needs the attribute " + quote(attribute)};
        return *value;
    }

    Syntax port(std::string_view attribute) { return parsePort(need(attribute), attribute); }

    bool flag(std::string_view attribute, bool initial) {
        const std::string* value = take(attribute);
        const std::optional<bool> truth = value ? boolIn(*value) : initial;
        if (!truth)
            throw NoEqual{fmt::format("{} must be true or false, not {}", attribute, quote(*value))};
        return *truth;
    }

    std::string status(std::string_view attribute) {
        const std::string* value = take(attribute);
        std::string name = value && !value->empty() ? lowerCase(trim(*value)) : "failure";
        if (name != "success" && name != "failure" && name != "running" && name != "skipped")
            throw NoEqual{
                fmt::format("{} must be SUCCESS, FAILURE, RUNNING or SKIPPED, not {}", attribute, quote(name))};
        return name;
    }

    void warn(const std::string& message) {
        if (m_translation.types.solved())
            m_translation.diagnostics.warning(m_element.place, message);
    }

    Draft make(std::string_view type, Json settings = {}, std::vector<Draft> children = {}) const {
        return {{.type = std::string(type), .settings = std::move(settings)}, std::move(children), &m_element};
    }

    Draft wrap(std::string_view type, Json settings, Draft child) const {
        Draft parent = make(type, std::move(settings));
        parent.children.push_back(std::move(child));
        return parent;
    }

    Draft placeholder(const std::string& cause, std::vector<Draft> children) {
        warn(placeholderWarning(m_element, cause));
        Draft draft = make("placeholder", {}, std::move(children));
        draft.node.help = m_element.spelling() + "\nNot translated: " + cause + ".";
        return draft;
    }

    void noteTheRest() {
        static const std::vector<std::string> conditions{"_failureIf", "_successIf", "_skipIf", "_while",
                                                         "_onSuccess", "_onFailure", "_post",   "_onHalted"};
        static const std::set<std::string> cosmetic{"_collapsed", "_uid", "_fullpath"};
        for (const auto& [name, value] : m_element.attributes) {
            if (m_taken.contains(name) || std::find(conditions.begin(), conditions.end(), name) != conditions.end())
                continue;
            addLine(m_help, fmt::format("{}=\"{}\"", name, value));
            if (!cosmetic.contains(name))
                warn(fmt::format("the attribute {} of {} has no effect, and is kept in its help{}", quote(name),
                                 quote(m_element.type), suggest(name, conditions)));
        }
    }

    std::string nearestTree() const {
        constexpr std::size_t maxSearched = 200; // each is compared with every missing name
        const std::vector<Tree>& trees = m_translation.document.trees;
        return m_translation.types.solved() && trees.size() <= maxSearched ? suggest(m_element.type, namesOf(trees))
                                                                           : "";
    }

    Draft translate() {
        if (m_element.type.empty())
            throw NoEqual{"it has no ID"};
        const Model* model = findNamed(m_translation.document.models, m_element.type);
        if (const BuiltIn* builtIn = findBuiltIn(m_element, model))
            return translate(*builtIn);
        const std::string& category = model ? model->category : m_element.tag;
        if (m_element.callee < 0 && (m_element.isSubTree() || category == "SubTree"))
            throw NoEqual{"neither the file nor its includes have that tree" + nearestTree()};
        if (m_element.callee >= 0 && !m_children.empty())
            throw NoEqual{"a subtree cannot have children"};
        if (m_element.callee < 0 && (!m_children.empty() || category == "Control" || category == "Decorator"))
            throw NoEqual{"only its C++ knows how it runs its children" + suggest(m_element.type, builtInNames())};

        std::vector<std::string> problems;
        Draft draft = make("subtree", Json().set("graph", m_element.type));
        if (m_element.callee < 0)
            draft.node = m_translation.leaves.call(m_tree, m_element, problems);
        else if (Json ports = m_translation.blackboards.remap(m_tree, m_element, problems); !ports.isNull())
            draft.node.settings.set("ports", std::move(ports));
        takeAll(m_element.callee < 0 ? Leaves::isPort : Blackboards::remaps);
        for (const std::string& problem : problems)
            warn(problem);
        if (!problems.empty())
            addLine(m_help, m_element.spelling());
        return draft;
    }

    Draft translate(const BuiltIn& builtIn) {
        const std::size_t count = m_children.size();
        if (count < builtIn.leastChildren || count > builtIn.mostChildren)
            throw NoEqual{fmt::format("it has {} {}, but takes {} {}", count, count == 1 ? "child" : "children",
                                      count < builtIn.leastChildren ? "at least" : "at most",
                                      std::clamp(count, builtIn.leastChildren, builtIn.mostChildren))};
        Json settings = numbersOf(builtIn);
        switch (builtIn.form) {
        case BuiltIn::plain:
            // The oldest Parallel has one threshold, and fails only when that is out of reach.
            if (builtIn.type == "parallel" && m_element.find("threshold") && !settings.find("failures"))
                settings.set("failures", "-1");
            break;
        case BuiltIn::asynchronous:
            warn(quote(builtIn.name) + " becomes a plain " + std::string(builtIn.type) +
                 ", which does not pause between its children");
            break;
        case BuiltIn::sequenceStar:
            if (m_element.format3)
                settings.set("rewind_on_abort", true);
            break;
        case BuiltIn::runOnce:
            if (!flag("then_skip", true))
                settings.set("then", "same_result");
            break;
        case BuiltIn::precondition:
            settings.set("test", pureTest(need("if"), false)).set("otherwise", status("else"));
            break;
        case BuiltIn::blackboardCheck:
            if (builtIn.name == "BlackboardCheckString" &&
                (parseNumber(need("value_A")) || parseNumber(need("value_B"))))
                warn("text that looks like a number is compared as a number, so 007 equals 7");
            settings.set("test", m_translator.test(equality(port("value_A"), port("value_B"))))
                .set("otherwise", status("return_on_mismatch"))
                .set("recheck", true);
            break;
        case BuiltIn::tryCatch:
            return tryCatch();
        case BuiltIn::switchOf:
            return switchOf();
        case BuiltIn::script:
        case BuiltIn::scriptCondition:
            return script(builtIn.form == BuiltIn::scriptCondition);
        case BuiltIn::setBlackboard:
            return setBlackboard();
        case BuiltIn::unsetBlackboard:
            settings.set("do", m_translation.blackboards.write(m_tree, keyAt("key")).expression + " = none");
            break;
        case BuiltIn::noEqual:
            throw NoEqual{"variables here are not queues, and do not tell when they were written"};
        }
        return make(builtIn.type, std::move(settings), std::move(m_children));
    }

    Json numbersOf(const BuiltIn& builtIn) {
        Json settings;
        for (const NumberPort& number : builtIn.numbers) {
            const auto given = std::find_if(number.names.begin(), number.names.end(),
                                            [&](std::string_view name) { return m_element.find(name); });
            if (given != number.names.end() || number.required)
                settings.set(number.setting,
                             m_translator.number(port(given != number.names.end() ? *given : number.names[0])));
        }
        return settings;
    }

    std::string pureTest(const std::string& script, bool negated) {
        const std::vector<Syntax> statements = m_translator.parse(script);
        if (!m_translator.assignments(statements).empty())
            throw NoEqual{"the script writes a key, which a test cannot do here"};
        return m_translator.test(statements.back(), negated);
    }

    Draft script(bool isCondition) {
        const std::vector<Syntax> statements = m_translator.parse(need("code"));
        const std::string assignments = m_translator.assignments(statements);
        if (std::any_of(statements.begin(), statements.end() - (isCondition ? 1 : 0),
                        [](const Syntax& statement) { return statement.form != Syntax::assignment; })) {
            warn("a statement of this script writes nothing, so it has no effect and is kept only in the help");
            addLine(m_help, m_element.spelling());
        }
        Draft set = assignments.empty() ? make("succeed") : make("set", Json().set("do", assignments));
        if (!isCondition)
            return set;
        Draft condition = make("condition", Json().set("test", m_translator.test(statements.back())));
        if (assignments.empty())
            return condition;
        return make("sequence", {}, {std::move(set), std::move(condition)});
    }

    std::string keyAt(std::string_view attribute) {
        const Syntax key = port(attribute);
        if (key.spelling.empty())
            throw NoEqual{fmt::format("its {} is empty", attribute)};
        if (key.form == Syntax::key && !m_element.format3)
            warn(fmt::format("{} is taken to mean the key {} itself, not a key whose name that one holds", attribute,
                             quote(key.spelling)));
        return key.spelling;
    }

    Draft setBlackboard() {
        const Syntax value = port("value");
        const Syntax assignment{Syntax::assignment, "=", {{Syntax::key, keyAt("output_key")}, value}};
        Draft set = make("set", Json().set("do", m_translator.assignments({assignment})));
        if (value.form != Syntax::key)
            return set;
        const std::string source = m_translation.blackboards.read(m_tree, value.spelling).expression;
        return wrap("precondition", Json().set("test", "exists(" + source + ")"), std::move(set));
    }

    Draft tryCatch() {
        if (flag("catch_on_halt", false))
            throw NoEqual{"an abort cannot run a child here"};
        warn("'TryCatch' becomes a selector, which differs only if all it tries is skipped, or its last child is");
        Draft handler = wrap("force_failure", {}, std::move(m_children.back()));
        m_children.pop_back();
        Draft selector = wrap("selector", {}, make("sequence", {}, std::move(m_children)));
        selector.children.push_back(std::move(handler));
        return selector;
    }

    // With a value where that says the same, and otherwise with a test for each case.
    Draft switchOf() {
        const Syntax variable = port("variable");
        std::vector<std::string> tests;
        for (std::size_t i = 1; i < m_children.size(); ++i) {
            const std::string name = fmt::format("case_{}", i);
            tests.push_back(take(name) ? m_translator.test(equality(variable, port(name))) : "false");
        }
        const std::string value =
            variable.form == Syntax::key ? m_translation.blackboards.read(m_tree, variable.spelling).expression : "";
        const std::string start = value + " == ";
        const bool byValue =
            std::all_of(tests.begin(), tests.end(), [&](const std::string& test) { return test.starts_with(start); });
        Draft draft = make("switch", byValue ? Json().set("value", value) : Json());
        for (std::size_t i = 0; i < m_children.size(); ++i) {
            Json settings =
                i < tests.size() ? Json().set("equals", tests[i].substr(byValue ? start.size() : 0)) : Json();
            draft.children.push_back(wrap("case", std::move(settings), std::move(m_children[i])));
        }
        return draft;
    }

    // Wraps from the inside out. _while halts the node, so _onHalted lies within it; the other post-conditions also
    // follow a result that a pre-condition gives, so they lie outside.
    Draft addConditions(Draft draft) {
        Json effects;
        addEffect(draft, effects, "_onHalted", "on_abort");
        if (m_element.find("_while") && !effects.isNull())
            draft = wrap("effects", std::exchange(effects, {}), std::move(draft));
        addPrecondition(draft, "_while", "skipped");
        addPrecondition(draft, "_skipIf", "skipped");
        addPrecondition(draft, "_successIf", "success");
        addPrecondition(draft, "_failureIf", "failure");
        addEffect(draft, effects, "_onSuccess", "on_success");
        addEffect(draft, effects, "_onFailure", "on_failure");
        addEffect(draft, effects, "_post", "on_end");
        if (!effects.isNull())
            draft = wrap("effects", std::move(effects), std::move(draft));
        return draft;
    }

    template <class Use>
    void withScript(Draft& draft, std::string_view attribute, const Use& use) {
        const std::string* script = m_element.find(attribute);
        if (!script || trim(*script).empty())
            return;
        try {
            use(*script);
        } catch (const NoEqual& failure) {
            Draft parent = placeholder(fmt::format("in {}, {}", attribute, failure.cause), {});
            parent.node.label = attribute;
            parent.children.push_back(std::move(draft));
            draft = std::move(parent);
        }
    }

    void addPrecondition(Draft& draft, std::string_view attribute, const char* otherwise) {
        withScript(draft, attribute, [&](const std::string& script) {
            const bool isWhile = attribute == "_while";
            Json settings = Json().set("test", pureTest(script, !isWhile)).set("otherwise", otherwise);
            if (isWhile)
                settings.set("recheck", true);
            draft = wrap("precondition", std::move(settings), std::move(draft));
        });
    }

    void addEffect(Draft& draft, Json& effects, std::string_view attribute, std::string_view setting) {
        withScript(draft, attribute, [&](const std::string& script) {
            if (const std::string assignments = m_translator.assignments(m_translator.parse(script));
                !assignments.empty())
                effects.set(setting, assignments);
            else
                warn(fmt::format("{} writes nothing, so it is left out: {}", attribute, quote(script)));
        });
    }

    Translation& m_translation;
    Translator& m_translator;
    int m_tree;
    const Element& m_element;
    std::vector<Draft> m_children;
    std::set<std::string, std::less<>> m_taken;
    std::string m_help;
};

} // namespace

Draft draftOf(Translation& translation, int tree, const Element& element) {
    std::vector<Draft> children;
    children.reserve(element.children.size());
    for (const Element& child : element.children)
        children.push_back(draftOf(translation, tree, child));
    return ElementTranslator(translation, tree, element, std::move(children)).run();
}

std::string placeholderWarning(const Element& element, const std::string& cause) {
    return fmt::format("{} becomes a placeholder: {}", quote(element.type.empty() ? element.tag : element.type), cause);
}

} // namespace nerve::btcpp
