// Each fault is planted, and then mended.
#include "core/base/text.h"
#include "tests/core/batch/duel.h"
#include "tests/core/sim/tactics.h"

#include <QRegularExpression>

using namespace nerve;
using namespace nerve::batch;
using namespace nerve::test;

namespace {

// `a` runs the outline at (15, 0) of a corridor. `other` has the members of another agent.
Project corridor(const std::string& outline, const std::string& other = {}, const std::string& facts = {}) {
    return tacticsOf({{"it", outline}, {"gunner", "strike[it=first(hostiles)]"}, {"holder", "hold"}},
                     "`map`: [`" + std::string(30, '.') + R"(`], `end`: {`ticks`: 40}, `agents`: [
        {`name`: `a`, `kind`: `it`, `team`: `us`, `at`: [15, 0], `facts`: {)" +
                         facts + "}}" + (other.empty() ? "" : ", {`name`: `b`, " + other + "}") + "]");
}

const std::string gunner =
    "`kind`: `gunner`, `team`: `them`, `at`: [17, 0], `facts`: {`speed`: 0, `weapons`: [{`name`: `gun`}]}";

// "seed 4, tick 2: a ...", of the first such finding.
std::string found(Fault fault, const Project& project) {
    for (const Pattern& each : summaryOf({.arms = {armOf(project)}, .firstSeed = 4, .runs = 2}).patterns())
        if (each.first.fault == fault)
            return "seed " + std::to_string(each.seed) + ", tick " + std::to_string(each.first.tick) + ": " +
                   each.first.text;
    return "none";
}

} // namespace

class DetectorsTest : public QObject {
    Q_OBJECT

private slots:
    // It turns at tick 1, and from tick 2 on each turn goes back to what it gave up.
    void dithering() {
        const auto turningAt = [](const std::string& test) {
            return corridor("reactive_selector(reactive_sequence(condition[test=" + test +
                            "] move_to[to=vec(29,0);title=East]) move_to[to=vec(0,0);title=West])");
        };
        QCOMPARE(found(Fault::dithers, turningAt("position.x<16")),
                 "seed 4, tick 2: a goes back and forth between East and West, 6 times in 6 ticks"s);
        QCOMPARE(found(Fault::dithers, turningAt("time<5")), "none"s);
        QCOMPARE(found(Fault::dithers, corridor("sequence(move_to[to=vec(16,0)] move_to[to=vec(15,0)])")), "none"s);
    }

    void stuck() {
        const std::string walker = "move_to[to=vec(29,0)]";
        const std::string friendAhead = "`team`: `us`, `at`: [19, 0], `kind`: ";
        QCOMPARE(found(Fault::stuck, corridor(walker, friendAhead + "`holder`")),
                 "seed 4, tick 4: a means to walk, and does not leave (18, 0) for 20 ticks"s);
        QCOMPARE(found(Fault::stuck, corridor(walker)), "none"s);
        QCOMPARE(found(Fault::stuck, corridor("hold")), "none"s);
    }

    void idlingWhileHit() {
        QCOMPARE(found(Fault::idlesWhileHit, corridor("hold", gunner)),
                 "seed 4, tick 3: a is hit at 3 ticks, and neither moves nor fights"s);
        QCOMPARE(found(Fault::idlesWhileHit, corridor("flee[it=first(hostiles)]", gunner)), "none"s);
        // It can do neither.
        QCOMPARE(found(Fault::idlesWhileHit, corridor("hold", gunner, "`speed`: 0")), "none"s);
    }

    void dyingWithAnEscapeOpen() {
        const std::string late =
            "reactive_selector(reactive_sequence(condition[test=health<0] flee[it=first(hostiles)]) hold)";
        QCOMPARE(found(Fault::diesWithEscape, corridor(late, gunner, "`health`: 6")),
                 "seed 4, tick 5: a dies at tick 6 without fleeing, and here has a way out"s);
        Project cornered = corridor(late, gunner, "`health`: 6");
        cornered.scenarios[0].map[0][13] = '#';
        cornered.scenarios[0].map[0][18] = '#';
        QCOMPARE(found(Fault::diesWithEscape, cornered), "none"s);
        // A brain that has no way to flee is meant to stand.
        QCOMPARE(found(Fault::diesWithEscape, corridor("hold", gunner, "`health`: 6")), "none"s);
    }

    void aFlightInAGraphThatTheKindDoesNotBindIsNoWayToFlee() {
        Project project = corridor("hold", gunner, "`health`: 6");
        const Project parts = projectFrom(R"(`slots`: [{`name`: `danger`, `default`: `late`}], `graphs`: [
            {`name`: `top`, `root`: `n`, `nodes`: [{`id`: `n`, `type`: `slot`, `slot`: `danger`}]},
            {`name`: `brave`, `root`: `n`, `nodes`: [{`id`: `n`, `type`: `action`, `action`: `hold`}]},
            {`name`: `late`, `root`: `n`, `nodes`: [{`id`: `n`, `type`: `selector`, `children`: [`run`, `stay`]},
                {`id`: `run`, `type`: `action`, `action`: `flee`, `arguments`: {`it`: `first(hostiles)`}, `guard`: `health < 0`},
                {`id`: `stay`, `type`: `action`, `action`: `hold`}]}])");
        project.graphSlots = parts.graphSlots;
        project.graphs.insert(project.graphs.end(), parts.graphs.begin(), parts.graphs.end());
        Kind& kind = *findNamed(project.kinds, "it");
        findNamed(project.brains, kind.brain)->graphs = {"top"};
        VERIFY_CONTAINS(found(Fault::diesWithEscape, project), "a dies at tick 6");
        kind.boundGraphs.set("danger", "brave");
        QCOMPARE(found(Fault::diesWithEscape, project), "none"s);
    }

    void nodesThatNeverRun() {
        const auto after = [](const std::string& test) {
            return corridor("reactive_selector(reactive_sequence(condition[test=" + test +
                            "] sequence[title=Late](look_at[to=vec(0,0)] hold)) hold)");
        };
        QCOMPARE(found(Fault::neverRuns, after("time>99")), "seed 4, tick 0: Late never runs"s);
        QCOMPARE(summaryOf({.arms = {armOf(after("time>99"))}, .runs = 1}).patterns().size(), 1U);
        QCOMPARE(found(Fault::neverRuns, after("time>9")), "none"s);
    }

    void choicesThatNeverWin() {
        const auto scoring = [](const std::string& base) {
            return corridor("reasoner(choice[title=Rest](consideration[base=" + base +
                            "] hold) choice(consideration[base=5] hold))");
        };
        QCOMPARE(found(Fault::neverWins, scoring("time/100")), "seed 4, tick 0: Rest never wins"s);
        QCOMPARE(found(Fault::neverWins, scoring("time")), "none"s);
    }

    // The table in the manual has a row for each finding of each example, and no other.
    void theExamplesFindingsAreExplained() {
        QSet<QString> explained;
        static const QRegularExpression row(R"(^\| `(\w+)` \| `(\w+)` \| ([^|]+) \|)",
                                            QRegularExpression::MultilineOption);
        const QString manual = QString::fromStdString(contentsOf(sourcePath("docs/lab-findings.md")));
        for (const QRegularExpressionMatch& match : row.globalMatch(manual))
            for (const QString& node : match.captured(3).remove('`').split(", "))
                explained += match.captured(1) + ' ' + match.captured(2) + ' ' + node;
        QSet<QString> findings;
        for (const Project& project : examples()) {
            const auto add = [&](Fault fault, const std::string& node) {
                findings += QString::fromStdString(lowerCase(project.name) + ' ' +
                                                   std::string(faultWords[static_cast<std::size_t>(fault)]) + ' ' +
                                                   (node.empty() ? "no node" : node));
            };
            std::set<std::string> ran;
            std::vector<Finding> passedOver;
            for (const Scenario& scenario : project.scenarios) {
                Plan plan{.arms = {armOf(project)}, .runs = 10};
                plan.arms[0].setup.scenario = scenario.name;
                const Summary summary = summaryOf(plan, 2);
                for (const Pattern& each : summary.patterns())
                    if (each.first.fault < Fault::neverRuns)
                        add(each.first.fault, each.first.node);
                    else
                        passedOver.push_back(each.first);
                for (std::size_t node = 0; node < summary.outline().nodes.size(); ++node)
                    if (summary.hasRun(node))
                        ran.insert(summary.outline().nodes[node].path);
            }
            for (const Finding& each : passedOver)
                if (!ran.contains(each.node))
                    add(each.fault, each.node);
        }
        QCOMPARE((findings - explained).values().join("; "), QString());
        QCOMPARE((explained - findings).values().join("; "), QString());
    }
};

NERVE_TEST(DetectorsTest)
#include "detectors_test.moc"
