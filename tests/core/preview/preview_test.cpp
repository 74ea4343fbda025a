// Reasoners on inputs that the user sets, curves under their handles, and assessments on pasted tables.
#include "core/base/text.h"
#include "core/debug/recording.h"
#include "core/preview/curve_handles.h"
#include "core/preview/mind_values.h"
#include "core/preview/pasted_table.h"
#include "core/preview/reasoner_bench.h"
#include "core/project/project_file.h"
#include "tests/core/fixtures.h"

#include <algorithm>
#include <random>

namespace nerve::test {
namespace {

using namespace preview;

Project example(const std::string& name) {
    return readProject(contentsOf(sourcePath("resources/examples/" + name + ".nerve.json"))).value.value();
}

ReasonerModel modelOf(const Project& project, const std::string& graph) {
    const Graph& found = *findNamed(project.graphs, graph);
    return {project, found, *reasonerAround(found, {})};
}

// A reasoner with a choice `a`, `b`, ... for each list of considerations, which are given without their ids.
Project reasonerWith(const std::string& settings, const std::vector<std::vector<std::string>>& choices) {
    Project project = projectFrom("`graphs`: [{`name`: `g`, `root`: `r`, `nodes`: [{`id`: `r`, `type`: `reasoner`" +
                                  settings + "}]}]");
    std::vector<Node>& nodes = project.graphs[0].nodes;
    for (char letter = 'a'; const std::vector<std::string>& considerations : choices) {
        Node choice{std::string(1, letter++), "choice"};
        for (const std::string& members : considerations) {
            choice.children.push_back(choice.id + std::to_string(choice.children.size()));
            nodes.push_back(projectFrom("`considerations`: [{`id`: `" + choice.children.back() + "`, " + members + "}]")
                                .considerations[0]);
        }
        nodes[0].children.push_back(choice.id);
        nodes.push_back(choice);
    }
    return project;
}

InputValues with(const ReasonerModel& model, const std::map<std::string, std::optional<double>>& given) {
    InputValues values = model.startValues();
    for (std::size_t i = 0; i < values.size(); ++i)
        if (given.contains(model.inputs()[i].text))
            values[i] = given.at(model.inputs()[i].text);
    return values;
}

std::vector<debug::Score> scoresOf(const ReasonerModel& model,
                                   const std::map<std::string, std::optional<double>>& given = {}, int running = -1) {
    return ReasonerBench::create(model, running).value.value().score(with(model, given));
}

std::string winnersOf(const std::vector<debug::Score>& scores) {
    std::vector<std::string> winners;
    for (const debug::Score& score : scores)
        if (score.chosen)
            winners.push_back(score.choice);
    return join(winners, " ");
}

std::string termsOf(const std::string& expression) {
    std::vector<std::string> terms;
    TermFinder(ambush()).rewrite(expression, [&](const Term& term) {
        terms.push_back(term.text + (term.isBool ? "?" : ""));
        return "x";
    });
    return join(terms, " | ");
}

double figure(const PastedResult& result, std::size_t row, const std::string& column) {
    return result.table.rows.at(row).cells.at(indexOfNamed(result.table.columns, column)).number.value();
}

// Two hostiles at turn 0 of the archer's published table.
constexpr const char* archersTable = "Threats\tDistance\tHis Range\tHis Speed\tMy Range\tMy Speed\tTTKM\tMTTK\tAllies\n"
                                     "Dog\t5\t1\t2\t25\t1\t150\t1\t3\n"
                                     "Zombie\t5\t1\t0.7\t25\t1\t40\t10\t3\n";

} // namespace

class PreviewTest : public QObject {
    Q_OBJECT
private slots:
    void termsAreWhatOnlyAnAgentCanGive() {
        QCOMPARE(termsOf("(health) / max(1, threat.top.distance)"), "health | threat.top.distance"s);
        QCOMPARE(termsOf("max(weapons, damage) + count(hostiles where distance < 5)"),
                 "max(weapons, damage) | count(hostiles where distance < 5)"s);
        QCOMPARE(termsOf("if(!hidden && (status == assumed) or ammo != 0, a ?? 1, none)"),
                 "hidden? | status == assumed? | ammo | a"s);
        QCOMPARE(termsOf("if(exists(home), 0, (a - b).x)"), "exists(home)? | (a - b).x"s);
        QCOMPARE(termsOf("health +"), ""s);
        QCOMPARE(TermFinder().evaluate("x^2 - x", [](const Term&) { return -3.0; }), 12.0);
    }

    void compensationGivesThePublishedFigures() {
        const std::string half = "`type`: `consideration`, `multiplier`: `0.5`";
        const std::string most = "`type`: `consideration`, `multiplier`: `x`";
        const auto scores = scoresOf(
            modelOf(reasonerWith(", `compensate`: true", {{half, half}, std::vector(9, most)}), "g"), {{"x", 0.9}});
        QCOMPARE(scores[0].utility, 0.390625);
        COMPARE_NEAR(scores[1].utility, 0.8337, 5e-5);
        QCOMPARE(winnersOf(scores), "b"s);
        QCOMPARE(runnerUp(scores), 0);
    }

    void theSoldiersWeaponGoesByDistanceRoofAndAmmunition() {
        const ReasonerModel model = modelOf(example("weapons"), "weapon");
        const auto pick = [&](std::optional<double> distance, double indoors, double ammo) {
            return winnersOf(
                scoresOf(model, {{"aim.distance", distance}, {"indoors", indoors}, {"weapon.ammo", ammo}}));
        };
        QCOMPARE(pick(12, 0, 1), "rifle"s);
        QCOMPARE(pick(6, 0, 1), "grenade"s);
        QCOMPARE(pick(6, 1, 1), "pistol"s);
        QCOMPARE(pick(1, 0, 1), "knife"s);
        QCOMPARE(pick(6, 0, 0), ""s);
        QCOMPARE(pick(std::nullopt, 0, 1), ""s);
        // Its ranges end at 16, and the soldier carries 20, 12 and 1 rounds.
        QCOMPARE(model.inputs()[0].text, "aim.distance"s);
        QCOMPARE(model.inputs()[0].most, 20.0);
        std::vector<double> rounds;
        for (const ReasonerInput& input : model.inputs())
            if (input.text == "weapon.ammo")
                rounds.push_back(input.start);
        QCOMPARE(rounds, (std::vector<double>{20, 12, 1}));
    }

    void theRunningChoiceHasItsInertiaAndMargin() {
        const ReasonerModel model = modelOf(example("weapons"), "weapon");
        const std::map<std::string, std::optional<double>> pastPistol{{"aim.distance", 8}, {"indoors", 1}, {"whim", 0}};
        QCOMPARE(winnersOf(scoresOf(model, pastPistol)), "rifle"s);
        const auto scores = scoresOf(model, pastPistol, 1);
        QCOMPARE(winnersOf(scores), "pistol"s);
        QCOMPARE(scores[1].utility, 0.5 + 0.15);
    }

    void anAllocationTakesTheBestSetAndKeepsNoTraceOfEarlierInputs() {
        Project project = reasonerWith(", `select`: `allocation`, `budget`: `purse`",
                                       {{"`type`: `tuning`, `value`: `3`", "`type`: `repeat_penalty`, `factor`: `0.5`"},
                                        {"`type`: `tuning`, `value`: `2`"},
                                        {"`type`: `tuning`, `value`: `2`"}});
        project.graphs[0].find("a")->settings.set("cost", "2");
        const ReasonerModel model = modelOf(project, "g");
        const auto verdicts = sweep(*ReasonerBench::create(model, 0), model.startValues(), {0, -0.5, 4.5}, 5, {}, 1);
        const std::vector<std::vector<int>> byBudget{{}, {1}, {1, 2}, {0, 1}, {0, 1, 2}};
        for (std::size_t budget = 0; budget < 5; ++budget) {
            QCOMPARE(verdicts[budget].winners.size(), byBudget[budget].size());
            QCOMPARE(verdicts[budget].utilities[0], 3.0);
        }
        QCOMPARE(verdicts[2].winners, byBudget[2]);
    }

    void aDraftIsPreviewedUnlessAScoreHasAMistake() {
        Project project =
            reasonerWith("", {{"`type`: `tuning`, `value`: `1 +`"}, {"`type`: `use`, `name`: `lost`"}, {}});
        Graph& graph = project.graphs[0];
        graph.find("r")->children.insert(graph.find("r")->children.end(), {"r", "gone", "c"});
        std::string errors = ReasonerBench::create(modelOf(project, "g")).diagnostics.errorText();
        VERIFY_CONTAINS(errors, "node a0, value");
        VERIFY_CONTAINS(errors, "there is no consideration 'lost'");
        graph.find("a")->isOff = graph.find("b0")->isOff = true;
        QCOMPARE(scoresOf(modelOf(project, "g")).size(), 2U);
    }

    void aChoiceStartsWithARowThatPassesItsFilter() {
        const ReasonerModel model = modelOf(example("ambush"), "weapon");
        // Strike is for ranges up to 3: the archer's knife, and not the crossbow before it.
        const auto range = std::ranges::find(model.inputs(), "weapon.range", &ReasonerInput::text);
        QCOMPARE(model.choices()[range->choice].node.id, "strike");
        QCOMPARE(range->start, 1);
    }

    void thePlayheadsInputsGiveThePlayheadsScores() {
        int compared = 0;
        for (const auto& [name, graph] : {std::pair("ambush", "weapon"), std::pair("weapons", "legs")}) {
            const Project project = example(name);
            const ReasonerModel model = modelOf(project, graph);
            const ReasonerBench bench = ReasonerBench::create(model).value.value();
            debug::Recording run = debug::Recording::start(project, {}, {}).value.value();
            while (!run.finished() && run.tickCount() < 20) {
                for (const debug::EntityView& entity : run.frame(run.extend().tick).entities) {
                    for (int choice = 0; entity.mind && choice < std::ssize(model.choices()); ++choice) {
                        const Node& node = model.choices()[choice].node;
                        const debug::Score* real = bestScoreOf(*entity.mind, graph, node.id);
                        if (!real)
                            continue;
                        InputValues values = model.startValues();
                        for (std::size_t i = 0; i < values.size(); ++i)
                            if (const ReasonerInput& input = model.inputs()[i];
                                input.choice < 0 || input.choice == choice)
                                values[i] = readingIn(*entity.mind, input.text,
                                                      rowSourceOf(settingText(node.settings["each"])), real->row)
                                                .value()
                                                .number;
                        QCOMPARE(bench.score(values)[choice].utility, real->utility);
                        QCOMPARE(bench.score(values)[choice].appraisals, real->appraisals);
                        ++compared;
                    }
                }
            }
        }
        QVERIFY(compared > 50);
    }

    void outlinesFollowThePublishedFormulas() {
        const auto heightOf = [](const std::string& settings, double x) {
            return curveOf(projectFrom("`considerations`: [{`id`: `c`, `type`: `curve`, " + settings + "}]")
                               .considerations[0])
                ->heightAt(x);
        };
        QCOMPARE(heightOf("`slope`: -1, `y_shift`: `1`", 0.25), 0.75);
        QCOMPARE(heightOf("`shape`: `polynomial`, `exponent`: 2, `x_shift`: 0.25", 0.75), 0.25);
        COMPARE_NEAR(heightOf("`shape`: `logistic`", 0.6), 1 / (1 + std::exp(-1.0)), 1e-12);
        COMPARE_NEAR(heightOf("`shape`: `bell`", 0.6), std::exp(-0.3), 1e-12);
        QCOMPARE(heightOf("`shape`: `points`, `points`: [[0, 0], [0.5, 1], [1, 0]]", 0.75), 0.5);
    }

    void aHandleLiesOnItsCurveAndGoesWhereItIsPut() {
        CurveForm line = withHandleAt({}, 0, {0.2, 0});
        line = withHandleAt(line, 1, {0.7, 1});
        QCOMPARE(line.numbers.slope, 2.0);
        QCOMPARE(line.numbers.yShift, -0.4);
        QCOMPARE(withHandleAt({Shape::polynomial}, 1, {0.5, 0.25}).numbers.exponent, 2.0);
        QCOMPARE(withHandleAt({Shape::logistic}, 1, {0.3, 0.5}).numbers.xShift, -0.2);
        QCOMPARE(withHandleAt({Shape::logistic}, 2, {0.6, 0}).numbers.exponent, 1.099); // ln 3
        QCOMPARE(withHandleAt({Shape::bell}, 2, {0.8, 0.6}).heightAt(0.8), 0.6);
        QCOMPARE(withHandleAt({Shape::step}, 0, {0.25, 0.1}).heightAt(0.24), 0.1);
        QCOMPARE(withHandleAt({Shape::step}, 0, {0.25, 0.1}).heightAt(0.26), 1.0);
        QCOMPARE(withHandleAt({Shape::sine}, 1, {0.75, 0.25}).numbers.slope, 0.5);
    }

    void noDragLeavesACurveThatTheCompilerRefuses() {
        std::mt19937 random(7);
        const auto share = [&] { return static_cast<double>(random() % 141) / 100 - 0.2; };
        for (int shape = 0; shape < 8; ++shape) {
            CurveForm form{static_cast<Shape>(shape)};
            for (int move = 0; move < 150; ++move) {
                if (form.shape == Shape::points && move % 3 == 0)
                    form = move % 2 == 0 ? withPointAt(form, {share(), share()}) : withoutPoint(form, random() % 3);
                form = withHandleAt(form, random() % handlesOf(form).size(), {share(), share()});
                Project project = reasonerWith("", {{"`type`: `curve`, `input`: `x`"}});
                for (const auto& [name, text] : settingsOf(form))
                    project.graphs[0].find("a0")->settings.set(name, text);
                const ReasonerModel model = modelOf(project, "g");
                QCOMPARE(model.inputs().size(), 1U);
                QCOMPARE(scoresOf(model, {{"x", 0.4}})[0].appraisals[0].multiplier, form.heightAt(0.4));
            }
        }
    }

    void aPastedTableGivesThePublishedFigures() {
        const PastedResult result = assessPasted(ambush(), "threat", archersTable).value.value();
        QCOMPARE(figure(result, 0, "ottk"), 0.25);
        QCOMPARE(figure(result, 1, "ottk"), 2.5);
        COMPARE_NEAR(figure(result, 0, "priority"), 2.73, 0.005);
        COMPARE_NEAR(figure(result, 1, "priority"), 2.91, 0.005);
        QCOMPARE(findNamed(result.table.summaries, "target")->value.text, "Zombie"s);
        QVERIFY(result.missing.empty());
    }

    void tablesAreReadAsSpreadsheetsWriteThem() {
        const debug::AssessmentTable plain = assessPasted(ambush(), "threat", archersTable)->table;
        std::string german = "Turn 0\r\n\r\n"s + archersTable;
        std::replace(german.begin(), german.end(), '\t', ';');
        std::replace(german.begin(), german.end(), '.', ',');
        for (const std::string& text : {german, resultsAsText(plain, '.'), resultsAsText(plain, ',')})
            QCOMPARE(assessPasted(ambush(), "threat", text).value.value().table, plain);
        VERIFY_CONTAINS(assessPasted(ambush(), "threat", "name\tdistance\nDog\tfar\n").diagnostics.errorText(),
                        "row 2 ('Dog'), column 'distance'");
        std::string crowd = "name\n";
        for (int i = 0; i <= 1000; ++i)
            crowd += "rat\n";
        VERIFY_CONTAINS(assessPasted(ambush(), "threat", crowd).diagnostics.errorText(), "limit of 1000 rows");
    }

    void columnsStandForFieldsAndAMistakeSparesTheOtherFormulas() {
        const Project project = projectFrom(R"(
            `vocabulary`: {`attributes`: [{`name`: `health`}, {`name`: `armour`}, {`name`: `angry`, `type`: `bool`}]},
            `assessments`: [{`name`: `broken`, `summaries`: [{`name`: `x`, `value`: `(`}]},
                {`name`: `prey`, `over`: `h in hostiles where h.distance < 2`,
                 `inputs`: [{`name`: `calm`, `value`: `not h.angry`}],
                 `columns`: [{`name`: `ease`, `value`: `if(calm, 100, 50) / h.health / distance`},
                             {`name`: `hard`, `value`: `armour`}, {`name`: `typo`, `value`: `1 + helth`},
                             {`name`: `twice`, `value`: `2 * typo`}],
                 `summaries`: [{`name`: `best`, `value`: `max(rows, ease)`}, {`name`: `me`, `value`: `self`}]}])");
        const PastedResult result =
            assessPasted(project, "prey", "name,Health,Distance,Calm\nrat,5,4,1\nbear,50,2,0\n").value.value();
        QCOMPARE(namesOf(result.table.columns), (std::vector{"calm"s, "ease"s, "hard"s}));
        QCOMPARE(figure(result, 0, "ease"), 5.0);
        QCOMPARE(figure(result, 1, "ease"), 0.5);
        QCOMPARE(result.table.summaries[0].value.number, 5.0);
        QCOMPARE(result.table.summaries[1].value.text, "self"s);
        QCOMPARE(result.missing, std::vector{"armour"s});
        VERIFY_CONTAINS(result.mistakes.errorText(), "column typo, value, column 5");
    }

    void everyExamplesReasonersAndAssessmentsCanBeTried() {
        for (const char* name : {"alien", "ambush", "errands", "horde", "robots", "stealth", "swarm", "weapons"}) {
            const Project project = example(name);
            for (const Graph& graph : project.graphs)
                if (reasonerAround(graph, {}))
                    QCOMPARE(ReasonerBench::create(modelOf(project, graph.name)).diagnostics.errorText(), ""s);
            for (const Assessment& assessment : project.assessments) {
                const Checked<PastedResult> result = assessPasted(project, assessment.name, "name\tdistance\nrat\t3\n");
                if (result)
                    QCOMPARE(name + ": "s + result->mistakes.errorText(), name + ": "s);
                else
                    VERIFY_CONTAINS(result.diagnostics.errorText(), "the rows of an 'over'");
            }
        }
    }
};

NERVE_TEST(PreviewTest)

} // namespace nerve::test

#include "preview_test.moc"
