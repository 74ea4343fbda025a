#include "core/base/text.h"
#include "core/exchange/runtime_export.h"
#include "core/presets/kinds.h"
#include "tests/core/fixtures.h"

using namespace nerve;
using namespace nerve::test;

namespace {

Project withKinds(const std::string& kinds) {
    return projectFrom(R"(`vocabulary`: {`attributes`: [{`name`: `health`, `default`: 1}, {`name`: `speed`}]},
        `parameters`: [{`name`: `nerve`, `value`: 1}, {`name`: `reach`, `value`: 1}],
        `brains`: [{`name`: `calm`}, {`name`: `wild`}], `kinds`: [)" +
                       kinds + "]");
}

// The children stand before their parents, as order must not matter.
constexpr const char* family = R"(
    {`name`: `boss`, `extends`: `brute`, `facts`: {`speed`: null}, `parameters`: {`reach`: 4}},
    {`name`: `brute`, `extends`: `grunt`, `brain`: `wild`, `facts`: {`health`: 80}},
    {`name`: `grunt`, `brain`: `calm`, `prop_capacity`: 5, `help`: `A foot soldier.`,
     `facts`: {`health`: 30, `speed`: 2}, `parameters`: {`nerve`: 7, `reach`: 2}})";

} // namespace

class KindsTest : public QObject {
    Q_OBJECT

private slots:
    void anAgentHasEachValueOfTheNearestAncestorThatGivesIt() {
        Game game(withKinds(family));
        const auto valuesOf = [&](NerveEntity entity, const char* kind) {
            const NerveAgent agent = game.spawn(entity, kind);
            std::string text;
            for (const char* name : {"health", "speed", "nerve", "reach"})
                text += game.read(agent, name) + " ";
            return text;
        };
        QCOMPARE(valuesOf(1, "grunt"), "30 2 7 2 "s);
        QCOMPARE(valuesOf(2, "brute"), "80 2 7 2 "s);
        QCOMPARE(valuesOf(3, "boss"), "80 none 7 4 "s);
    }

    void theBrainTheCapacityAndSlotsAreInheritedToo() {
        std::vector<Kind> kinds = withKinds(family).kinds;
        kinds[2].boundGraphs.set("attack", "punch").set("idle", "loiter");
        kinds[0].boundGraphs.set("attack", "stomp");
        QVERIFY(flattenKinds(kinds).empty());
        QCOMPARE(kinds[0].brain, "wild"s);
        QCOMPARE(kinds[0].propCapacity, std::optional(5));
        QCOMPARE(kinds[0].help, "A foot soldier."s);
        QVERIFY(kinds[0].boundGraphs == jsonFrom(R"({"attack": "stomp", "idle": "loiter"})"));
    }

    void theExportHasWholeKinds() {
        const Json boss = jsonFrom(*exportRuntime(withKinds(family)))["kinds"].items().at(0);
        QVERIFY(!boss.find("extends"));
        QCOMPARE(boss["facts"]["health"].asNumber(), 80.0);
    }

    void anUnknownParentIsReportedOnceWithTheNearestName() {
        QCOMPARE(problemsOf(withKinds("{`name`: `boss`, `extends`: `brute`}, {`name`: `brute`, `extends`: `grnt`}, "
                                      "{`name`: `grunt`}")),
                 "kind brute, extends: error: there is no kind 'grnt'; did you mean 'grunt'?\n"s);
    }

    void aCycleIsSpelledOut() {
        QCOMPARE(problemsOf(withKinds("{`name`: `z`, `extends`: `a`}, {`name`: `a`, `extends`: `b`}, "
                                      "{`name`: `b`, `extends`: `a`}")),
                 "kind b, extends: error: these kinds extend each other in a cycle: a -> b -> a\n"s);
        VERIFY_CONTAINS(problemsOf(withKinds("{`name`: `a`, `extends`: `a`}")), "a -> a");
    }

    void aParentsMistakeIsReportedAtTheParentAlone() {
        QCOMPARE(problemsOf(withKinds("{`name`: `boss`, `extends`: `brute`}, {`name`: `brute`, `extends`: `grunt`}, "
                                      "{`name`: `grunt`, `brain`: `clam`, `facts`: {`helth`: 3}}")),
                 "kind grunt, brain: error: there is no brain 'clam'; did you mean 'calm'?\n"
                 "kind grunt, facts.helth: error: there is no attribute 'helth'; did you mean 'health'?\n"s);
    }

    void aChainMayBeAsLongAsTheList() {
        std::vector<Kind> kinds;
        kinds.reserve(4096);
        for (int i = 0; i < 4095; ++i)
            kinds.push_back({.name = std::to_string(i), .extends = std::to_string(i + 1)});
        kinds.push_back({"4095", "calm"});
        QVERIFY(flattenKinds(kinds).empty());
        QCOMPARE(kinds.front().brain, "calm"s);
    }
};

NERVE_TEST(KindsTest)

#include "kinds_test.moc"
