// What is offered and explained at a place is what the compiler accepts there.
#include "core/assist/assist.h"
#include "core/assist/site.h"
#include "core/assist/tokens.h"
#include "core/base/text.h"
#include "core/exchange/built_in_help.h"
#include "core/exchange/reference.h"
#include "core/expr/functions.h"
#include "core/lab/check.h"
#include "core/presets/presets.h"
#include "core/project/project_file.h"
#include "tests/core/fixtures.h"

#include <random>

namespace nerve::test {
namespace {

using Names = std::vector<std::string>;

Project camp() {
    return projectFrom(R"(
      `vocabulary`: {
        `enumerations`: [{`name`: `Mood`, `members`: [`calm`, `angry`, `very tired`]}],
        `attributes`: [{`name`: `health`, `default`: 100, `help`: `What is left.`}, {`name`: `mood`, `type`: `Mood`},
          {`name`: `weapons`, `type`: `table`, `capacity`: 2, `fields`: [{`name`: `damage`}, {`name`: `ammo`}]}],
        `events`: [{`name`: `order`, `parameters`: [{`name`: `whom`, `type`: `entity`}]}],
        `actions`: [{`name`: `sulk`, `parameters`: [{`name`: `how`, `type`: `Mood`}, {`name`: `hours`}]}]},
      `parameters`: [{`name`: `courage`, `value`: 2}],
      `variables`: [{`name`: `alert`, `type`: `bool`}],
      `assessments`: [
        {`name`: `near`, `over`: `hostiles`, `columns`: [{`name`: `worry`, `value`: `1 / distance`},
          {`name`: `dread`, `value`: `worry * 2`}], `summaries`: [{`name`: `total`, `value`: `sum(rows, worry)`}]},
        {`name`: `later`, `summaries`: [{`name`: `twice`, `value`: `near.total * 2`}]},
        {`name`: `unkept`, `summaries`: [{`name`: `one`, `value`: `1`}]}],
      `graphs`: [{`name`: `main`, `root`: `all`, `variables`: [{`name`: `tries`}], `nodes`: [
        {`id`: `all`, `type`: `sequence`, `children`: [`check`, `note`, `pick`]},
        {`id`: `check`, `type`: `condition`, `test`: `true`},
        {`id`: `note`, `type`: `set`, `do`: `alert = true`},
        {`id`: `pick`, `type`: `reasoner`, `children`: [`each`]},
        {`id`: `each`, `type`: `choice`, `each`: `w in weapons`, `children`: [`worth`, `act`]},
        {`id`: `worth`, `type`: `consideration`, `base`: `w.damage`},
        {`id`: `act`, `type`: `action`, `action`: `sulk`, `arguments`: {`how`: `calm`, `hours`: `1`}}]}],
      `brains`: [{`name`: `mind`, `assessments`: [`near`, `later`], `graphs`: [`main`],
                  `senses`: {`cones`: [{`range`: `10`}]}}],
      `kinds`: [{`name`: `it`, `brain`: `mind`}],
      `scenarios`: [{`name`: `yard`, `map`: [`...`], `agents`: [{`name`: `ann`, `kind`: `it`, `at`: [0, 0]}],
        `timeline`: [{`tick`: 1, `event`: `order`, `arguments`: {`whom`: `ann`}}],
        `tests`: [{`name`: `lives`, `measures`: [{`name`: `lowest`, `take`: `min`, `of`: `ann.health`}],
                   `expect`: [{`always`: `ann.alive`}]}]}])");
}

Place node(const char* id, const char* field) {
    return {"graph", "main", "node", id, field};
}

std::shared_ptr<const assist::Site> siteOf(const Project& project, const Place& place) {
    auto site = assist::siteAt(project, place);
    if (!site)
        throw std::runtime_error("no expression belongs at " + describe(place));
    return site;
}

Names offered(const Place& place, const std::string& text) {
    Names names;
    for (const assist::Meaning& meaning : assist::suggestionsAt(*siteOf(camp(), place), text, text.size()).list)
        names.push_back(meaning.text);
    return names;
}

bool offers(const Place& place, const std::string& text, const char* name) {
    const Names names = offered(place, text);
    return std::find(names.begin(), names.end(), name) != names.end();
}

struct Written {
    Place place;
    std::string text;
};

// Every text of a project that may be an expression, at its place.
std::vector<Written> textsOf(const Project& project) {
    std::vector<Written> all;
    for (const Graph& graph : project.graphs) {
        for (const Node& each : graph.nodes) {
            for (const std::string& key : each.settings.keys()) {
                const Place place{"graph", graph.name, "node", each.id, key};
                all.push_back({place, each.settings[key].asText()});
                for (const std::string& member : each.settings[key].keys())
                    all.push_back({place.at((key + '.').append(member)), each.settings[key][member].asText()});
            }
        }
    }
    for (const Assessment& each : project.assessments) {
        const Place place{"assessment", each.name};
        all.push_back({place.at("over"), each.over});
        all.push_back({place.at("places"), each.places});
        for (const auto& [part, list] : {std::pair("input", &each.inputs), std::pair("column", &each.columns),
                                         std::pair("filter", &each.filters), std::pair("summary", &each.summaries)})
            for (const Formula& formula : *list)
                all.push_back({place.in(part, formula.name).at("value"), formula.value});
    }
    for (const Brain& brain : project.brains) {
        const Place place{"brain", brain.name};
        all.push_back({place.at("acknowledge"), brain.senses.acknowledge});
        all.push_back({place.at("forget"), brain.senses.forget});
        for (const Cone& cone : brain.senses.cones)
            all.push_back({place.in("cone", "1").at("range"), cone.range});
        for (const Insight& insight : brain.insights)
            all.push_back({place.in("insight", insight.name).at("value"), insight.value});
    }
    for (const Scenario& scenario : project.scenarios) {
        all.push_back({Place{"scenario", scenario.name}.at("end.when"), scenario.end.when});
        for (const ScenarioTest& test : scenario.tests) {
            const Place place{"scenario", scenario.name, "test", test.name};
            for (const Measure& measure : test.measures)
                all.push_back({place.at("measures." + measure.name + ".of"), measure.of});
            for (const Expectation& each : test.expect)
                all.push_back({place.at("expect[1].always"), each.always + each.never + each.eventually + each.atEnd});
        }
    }
    std::erase_if(
        all, [&](const Written& each) { return each.text.empty() || !assist::takesExpression(project, each.place); });
    return all;
}

// A name that the text itself declares, or that the project need not have.
bool isFree(const std::vector<expr::Token>& tokens, std::size_t i) {
    return (i + 1 < tokens.size() && assist::isSymbol(tokens[i + 1], "in")) ||
           (i >= 2 && tokens[i - 2].text == "if_declared") || (i >= 4 && tokens[i - 4].text == "if_declared");
}

} // namespace

class AssistTest : public QObject {
    Q_OBJECT
private slots:
    void initTestCase() { QCOMPARE(checkProject(camp()).errorText(), ""s); }

    void aTestIsOfferedOnlyTheNodesOfTheAgentThatItNames() {
        Project project = camp();
        project.graphs.push_back({"bark", "act", {{.id = "act", .type = "succeed", .label = "Woof"}}});
        project.brains.push_back({.name = "dog", .graphs = {"bark"}});
        project.kinds.push_back({"dog", "dog"});
        project.scenarios[0].agents.push_back({.name = "rex", .kind = "dog", .at = {2, 0}});
        const auto site = siteOf(project, {"scenario", "yard", "test", "lives", "measures.lowest.of"});
        const std::string text = "rex.running.";
        const std::vector<assist::Meaning> list = assist::suggestionsAt(*site, text, text.size()).list;
        QCOMPARE(list.size(), 1U);
        QCOMPARE(list[0].text + ": " + list[0].help, "act: Woof"s);
    }

    void aNodeSeesItsBrainsNamesAndItsGraphsOwn() {
        QCOMPARE(offered(node("check", "test"), "hea").front(), "health"s);
        for (const char* name : {"courage", "alert", "tries", "near", "hostiles", "clamp"})
            QVERIFY2(offers(node("check", "test"), "1 < ", name), name);
        QVERIFY(!offers(node("check", "test"), "un", "unkept"));
        QVERIFY(!offers(node("check", "test"), "ran", "random"));
        QVERIFY(offers(node("check", "test"), "near.", "total"));
        QCOMPARE(offered(node("check", "test"), "position."), (Names{"x", "y", "z"}));
        QVERIFY(!assist::siteAt(camp(), node("check", "label")));
        QVERIFY(!assist::siteAt(camp(), node("act", "action")));
    }

    void aChoicesRowIsInScopeBelowItAndNowhereElse() {
        QCOMPARE(offered(node("worth", "base"), "w."), (Names{"ammo", "damage"}));
        QCOMPARE(offered(node("act", "arguments.hours"), "w.am"), (Names{"ammo", "damage"}));
        QCOMPARE(offered(node("check", "test"), "w."), Names{});
    }

    void aSummaryBringsTheFieldsOfItsRowsEvenWhileItIsOpen() {
        QVERIFY(!offers(node("check", "test"), "da", "damage"));
        QCOMPARE(offered(node("check", "test"), "sum(weapons, da").front(), "damage"s);
        QCOMPARE(offered(node("check", "test"), "any(x in weapons where x.am").front(), "ammo"s);
        QCOMPARE(offered(node("check", "test"), "count(weapons wh"), Names{"where"});
    }

    void membersComeFirstWhereTheirEnumerationIsExpected() {
        QCOMPARE(offered(node("check", "test"), "mood == ").front(), "angry"s);
        QCOMPARE(offered(node("act", "arguments.how"), "ve").front(), "'very tired'"s);
        QVERIFY(!offers(node("act", "arguments.hours"), "ca", "calm"));
    }

    void onlyVariablesAreOfferedAsWhatAnEffectSets() {
        QCOMPARE(offered(node("note", "do"), "alert = true; "), (Names{"tries", "alert"}));
    }

    void aFormulaSeesItsRowAndOnlyEarlierAssessments() {
        const Place dread{"assessment", "near", "column", "dread", "value"};
        for (const char* name : {"worry", "distance", "previous", "courage"})
            QVERIFY2(offers(dread, "", name), name);
        for (const char* name : {"dread", "later", "tries"})
            QVERIFY2(!offers(dread, "", name), name);
        QVERIFY(offers({"assessment", "later", "summary", "twice", "value"}, "near.", "total"));
    }

    void conesStandInsEndingsAndTestsEachHaveTheirOwnNames() {
        QVERIFY(offers({"brain", "mind", "cone", "1", "range"}, "cou", "courage"));
        QVERIFY(!offers({"brain", "mind", "cone", "1", "range"}, "tr", "tries"));
        QVERIFY(offers(Place{"action", "sulk"}.at("stand_in.duration"), "ho", "hours"));
        QVERIFY(offers(Place{"scenario", "yard"}.at("end.when"), "near.", "total"));
        const Place expectation{"scenario", "yard", "test", "lives", "expect[1].always"};
        QVERIFY(offers(expectation, "lo", "lowest"));
        QVERIFY(offers(expectation, "ann.doing.", "sulk"));
        QVERIFY(offers(expectation, "ann.near.", "total"));
        QVERIFY(!offers(expectation.at("measures.lowest.of"), "lo", "lowest"));
    }

    void aConstantOffersWhatItsTypeCanHoldAndNothingOfAnAgent() {
        const Place entry{"scenario", "yard", "timeline entry", "1"};
        QCOMPARE(offered(entry.at("arguments.whom"), ""), (Names{"ann", "none"}));
        QCOMPARE(offered(entry.at("facts.mood"), ""), (Names{"angry", "calm", "'very tired'", "none"}));
        QVERIFY(!offers(Place{"parameter", "courage"}.at("value"), "hea", "health"));
    }

    void aNameIsExplainedByItsDeclarationAndAnOperatorByItsResult() {
        const auto site = siteOf(camp(), node("check", "test"));
        const std::string text = "health * 2 < near.total";
        const assist::Meaning health = assist::explain(*site, text, 2).value().meaning;
        QCOMPARE(health.type, "number"s);
        QCOMPARE(health.help, "What is left."s);
        QVERIFY(health.declaration == (Place{"attribute", "health"}));
        QCOMPARE(assist::explain(*site, text, text.find('*')).value().meaning.text, "health * 2"s);
        QCOMPARE(assist::explain(*site, text, text.find('<')).value().meaning.type, "bool"s);
        QCOMPARE(assist::explain(*site, text, text.size() - 1).value().meaning.role, "summary of near"s);
        QVERIFY(!assist::explain(*site, "helth", 2));
    }

    void theInnermostOpenCallIsHintedWithItsArgument() {
        const auto site = siteOf(camp(), node("check", "test"));
        const std::string text = "clamp(abs(health), ";
        const assist::CallHint outer = assist::callAt(*site, text, text.size()).value();
        QCOMPARE(outer.parameters, (Names{"x", "low", "high"}));
        QCOMPARE(outer.current, 1U);
        QCOMPARE(assist::callAt(*site, text, text.find("health")).value().function.text, "abs"s);
        QVERIFY(!assist::callAt(*site, text, 0));
    }

    void aBreakpointsMistakeIsFoundAtItsSpan() {
        const auto site = siteOf(camp(), {"breakpoint"});
        const Diagnostic mistake = assist::overlookedMistake(*site, "1 < helth").value();
        VERIFY_CONTAINS(mistake.message, "did you mean 'health'");
        QCOMPARE(mistake.place.column, 5);
        QCOMPARE(mistake.place.length, 5);
        QVERIFY(assist::overlookedMistake(*site, "health"));
        QVERIFY(!assist::overlookedMistake(*site, "near.total > courage"));
    }

    void everyNameInTheExamplesIsOfferedAndExplainedWhereItStands() {
        std::set<std::string> missed;
        int count = 0;
        for (const char* name :
             {"alien", "ambush", "errands", "horde", "robots", "stealth", "swarm", "village", "weapons"}) {
            const Project project = *loadProject(sourcePath("resources/examples/"s + name + ".nerve.json"));
            for (const auto& [place, text] : textsOf(*applyPresets(project))) {
                const auto site = siteOf(project, place);
                if (const auto mistake = assist::overlookedMistake(*site, text))
                    missed.insert(describe(*mistake));
                const std::vector<expr::Token> tokens = assist::tokensOf(text);
                for (std::size_t i = 0; i < tokens.size(); ++i) {
                    const expr::Token& token = tokens[i];
                    if (token.kind != expr::Token::Kind::name || isFree(tokens, i))
                        continue;
                    ++count;
                    const auto list = assist::suggestionsAt(*site, text, token.span.end).list;
                    const auto explanation = assist::explain(*site, text, token.span.begin);
                    const char* fault = list.empty() || list.front().text != token.text ? "not offered"
                                        : !explanation                                  ? "not explained"
                                        : explanation->meaning.role.empty()             ? "of unknown origin"
                                                                                        : nullptr;
                    if (fault && missed.size() < 60)
                        missed.insert(std::string(token.text) + " is " + fault + " in " + text + " at " + name + ", " +
                                      describe(place));
                }
            }
        }
        for (const std::string& line : missed)
            qWarning("%s", line.c_str());
        QVERIFY(missed.empty());
        QVERIFY(count > 1000);
    }

    void everyOfferedValueIsOneThatTheCheckerAccepts() {
        const auto check = [](const Place& place, const std::function<void(Project&, std::string)>& write) {
            const auto site = siteOf(camp(), place);
            int count = 0;
            for (const assist::Meaning& each : assist::suggestionsAt(*site, "exists(", 7).list) {
                if (each.sort == assist::Meaning::Sort::function || each.type == "enumeration" || each.text == "not" ||
                    each.type == "assessment")
                    continue;
                Project project = camp();
                write(project, (each.sort == assist::Meaning::Sort::table ? "any(" : "exists(") + each.text + ')');
                QCOMPARE(checkProject(project).errorText(), ""s);
                ++count;
            }
            QVERIFY(count > 5);
        };
        check(node("check", "test"),
              [](Project& project, const std::string& text) { project.graphs[0].nodes[1].settings.set("test", text); });
        check({"assessment", "near", "column", "dread", "value"},
              [](Project& project, const std::string& text) { project.assessments[0].columns[1].value = text; });
        check({"scenario", "yard", "test", "lives", "expect[1].always"},
              [](Project& project, const std::string& text) { project.scenarios[0].tests[0].expect[0].always = text; });
    }

    void theHelpHasTheFunctionsOfTheLanguage() {
        const auto site = siteOf(camp(), {"breakpoint"});
        VERIFY_CONTAINS(assist::overlookedMistake(*site, "zzzz(1)").value().message, "unknown function");
        for (const BuiltInFunction& function : builtInFunctions()) {
            const std::string name(function.name);
            const auto mistake = assist::overlookedMistake(*site, name + "(1)");
            QVERIFY2(function.result == "places" || !mistake || !mistake->message.starts_with("unknown function"),
                     name.c_str());
        }
        for (const std::string& name : expr::functionNames())
            QVERIFY2(findBuiltInFunction(name), name.c_str());
    }

    void operatorsBindAsTightlyAsTheHelpSays() {
        for (const BuiltInOperator& looser : builtInOperators()) {
            for (const BuiltInOperator& tighter : builtInOperators()) {
                if (looser.level >= tighter.level)
                    continue;
                // The tighter one takes the place of an operand, without brackets.
                for (const char operand : {'a', 'b'}) {
                    std::string text(looser.form);
                    const std::size_t at = operand == 'b' || !text.starts_with('a') ? text.size() - 1 : 0;
                    const expr::Parsed parsed = expr::parse(text.replace(at, 1, tighter.form));
                    QVERIFY2(!parsed.error && parsed.syntax.text == looser.name, text.c_str());
                }
            }
        }
    }

    void theReferenceIsUpToDateAndHasEveryName() {
        const std::string page = expressionReference();
        QCOMPARE(contentsOf(sourcePath("docs/functions.md")), page);
        for (const BuiltInName& name : builtInNames())
            VERIFY_CONTAINS(page, '`' + std::string(name.name) + "` | " + std::string(name.help));
    }

    void anyTextInAnyDraftGivesAWordAroundTheCursor() {
        const Names pieces{"(", ")",  ",",    ".",  " ",       "'",    "=",       ";", "==",    "é",    "1.",  "w",
                           "+", "??", " in ", "if", " where ", "sum(", "weapons", "x", "near.", "mood", "self"};
        Project broken = camp();
        broken.graphs[0].nodes[3].children.emplace_back("all");
        broken.assessments[0].over = "near";
        broken.assessments[0].columns[0].value = "dread";
        broken.vocabulary.attributes[1].type = "Nothing";
        broken.brains[0].assessments.emplace_back("missing");
        std::mt19937 random(7);
        for (const Project& project : {camp(), broken}) {
            for (const Written& written : textsOf(project)) {
                const auto site = siteOf(project, written.place);
                for (int round = 0; round < 150; ++round) {
                    std::string text;
                    for (auto left = random() % 10; left > 0; --left)
                        text += pieces[random() % pieces.size()];
                    const std::size_t cursor = random() % (text.size() + 1);
                    const expr::Span word = assist::suggestionsAt(*site, text, cursor).word;
                    QVERIFY2(word.begin <= cursor && cursor <= word.end && word.end <= text.size(), text.c_str());
                    const auto explanation = assist::explain(*site, text, cursor);
                    QVERIFY2(!explanation || explanation->span.end <= text.size(), text.c_str());
                    QVERIFY2(!assist::callAt(*site, text, cursor) || text.find('(') < cursor, text.c_str());
                }
            }
        }
    }
};

NERVE_TEST(AssistTest)

} // namespace nerve::test

#include "assist_test.moc"
