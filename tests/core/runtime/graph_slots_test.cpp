#include "tests/core/outline.h"

using namespace nerve;
using namespace nerve::test;

namespace {

Project slotted() {
    Project project = outline("selector(slot[slot=attack] d) a b c");
    project.graphSlots = {{"attack", "1", {"2"}}};
    project.kinds.push_back({.name = "sniper", .brain = "b", .boundGraphs = Json().set("attack", "3")});
    project.kinds.push_back({.name = "civilian", .brain = "b", .boundGraphs = Json().set("attack", "")});
    return project;
}

} // namespace

class GraphSlotsTest : public QObject {
    Q_OBJECT

private slots:
    void aKindBindsASlotOrHasItsDefault() {
        QCOMPARE(problemsOf(slotted()), ""s);
        Game game(slotted());
        QCOMPARE(game.tick(game.spawn(1)), "a =R"s);
        QCOMPARE(game.tick(game.spawn(2, "sniper")), "c =R"s);
        QCOMPARE(game.tick(game.spawn(3, "civilian")), "d =R"s);
    }

    void theGameRebindsOneAgent() {
        Game game(slotted());
        const NerveAgent agent = game.spawn(1);
        const NerveAgent other = game.spawn(2);
        game.tick(agent);
        QCOMPARE(nerve_bind_slot(game.world.get(), agent, "attack", "2"), NERVE_OK);
        QCOMPARE(game.tick(agent), "a! b =R"s);
        QCOMPARE(game.tick(other), "a =R"s);
        QCOMPARE(nerve_bind_slot(game.world.get(), agent, "attack", "3"), NERVE_ERROR_NOT_FOUND);
        QCOMPARE(nerve_bind_slot(game.world.get(), agent, "defend", "2"), NERVE_ERROR_NOT_FOUND);
        QCOMPARE(game.tick(agent), "b. =R"s);
        QCOMPARE(nerve_bind_slot(game.world.get(), agent, "attack", nullptr), NERVE_OK);
        QCOMPARE(game.tick(agent), "b! d =R"s);
    }

    void mistakesAreNamed() {
        Project project = slotted();
        project.kinds[1].boundGraphs = Json().set("atack", "3");
        VERIFY_CONTAINS(problemsOf(project), "did you mean 'attack'");
        project.kinds[1].boundGraphs = Json().set("attack", "snipe");
        VERIFY_CONTAINS(problemsOf(project), "no graph 'snipe'");
        project.kinds[1].boundGraphs = Json().set("attack", "0");
        VERIFY_CONTAINS(problemsOf(project), "cycle: 0 -> 0");
    }
};

NERVE_TEST(GraphSlotsTest)
#include "graph_slots_test.moc"
