#include "tests/core/fixtures.h"
#include "tests/core/outline.h"

#include <random>

using namespace nerve;
using namespace nerve::test;

namespace {

std::string randomTree(std::mt19937& random, int depth) {
    if (depth == 0 || random() % 6 == 0)
        return random() % 2 == 0 ? "a" : "condition[test=x>" + std::to_string(random() % 3) + "]";
    const char* const types[] = {"sequence",
                                 "selector",
                                 "reactive_sequence",
                                 "reactive_selector",
                                 "inverter",
                                 "reasoner",
                                 "memory_sequence",
                                 "random_selector",
                                 "if_then_else",
                                 "utility_selector",
                                 "timeout[duration=3]",
                                 "retry[times=2]",
                                 "selector[guard=x>0;guard_aborts=both]",
                                 "lock[key=x<3]"};
    const std::string type = types[random() % std::size(types)];
    const bool decorates = type == "inverter" || (type.back() == ']' && !type.starts_with("selector"));
    std::string text = type + "(";
    for (auto left = decorates ? 1 : 2 + random() % 2; left > 0; --left) {
        const std::string child = randomTree(random, depth - 1);
        text += (type == "reasoner" || type == "utility_selector"
                     ? "choice(consideration[base=abs(x-" + std::to_string(left) + ")] " + child + ")"
                     : child) +
                " ";
    }
    return text + ")";
}

struct Ledger {
    std::mt19937& random;
    std::optional<std::uint32_t> running;
    bool orderly = true;
    int aborts = 0;

    static NerveResult act(void* user, const NerveActionCall* call) {
        Ledger& ledger = *static_cast<Ledger*>(user);
        ledger.orderly =
            ledger.orderly && (call->phase == NERVE_START ? !ledger.running : ledger.running == call->node);
        ledger.aborts += call->phase == NERVE_ABORT ? 1 : 0;
        const auto result = call->phase == NERVE_ABORT
                                ? NERVE_SUCCESS
                                : static_cast<NerveResult>(std::min(static_cast<int>(ledger.random() % 4), 2));
        ledger.running = result == NERVE_RUNNING ? std::optional(call->node) : std::nullopt;
        return result;
    }
};

} // namespace

class TreeTest : public QObject {
    Q_OBJECT

private slots:
    void aSequenceGoesOnFromItsRunningChild() {
        Game game(outline("sequence(a b c)"));
        const NerveAgent agent = game.spawn(1);
        game.scripts = {{"a", "S"}, {"b", "RS"}, {"c", "RF"}};
        QCOMPARE(game.tick(agent), "a b =R"s);
        QCOMPARE(game.tick(agent), "b. c =R"s);
        QCOMPARE(game.tick(agent), "c. =F"s);
        QCOMPARE(game.tick(agent), "a b c =F"s);
    }

    void aSelectorDoesNotLookBackButAReactiveOneDoes() {
        for (const bool reactive : {false, true}) {
            Game game(outline((reactive ? "reactive_"s : ""s) + "selector(condition[test=x>0] b)"));
            const NerveAgent agent = game.spawn(1);
            QCOMPARE(game.tick(agent), "b =R"s);
            game.set(agent, "x", 1);
            QCOMPARE(game.tick(agent), reactive ? "b! =S"s : "b. =R"s);
        }
    }

    void aFailingGuardAbortsItsBranchBeforeTheNextStarts() {
        Game game(outline("reactive_selector(reactive_sequence(inverter(condition[test=x>0]) a) b)"));
        const NerveAgent agent = game.spawn(1);
        QCOMPARE(game.tick(agent), "a =R"s);
        QCOMPARE(game.tick(agent), "a. =R"s);
        game.set(agent, "x", 1);
        QCOMPARE(game.tick(agent), "a! b =R"s);
        game.set(agent, "x", 0);
        QCOMPARE(game.tick(agent), "b! a =R"s);
    }

    void ifTheActionThatTookOverFailsTheOldBranchStartsAfresh() {
        Game game(outline("reactive_selector(sequence(condition[test=x>0] a) sequence(b c))"));
        const NerveAgent agent = game.spawn(1);
        game.scripts = {{"a", "F"}, {"b", "S"}};
        QCOMPARE(game.tick(agent), "b c =R"s);
        QCOMPARE(game.tick(agent), "c. =R"s);
        game.set(agent, "x", 1);
        QCOMPARE(game.tick(agent), "c! a b c =R"s);
    }

    void eachUseOfASubtreeAndEachAgentHasItsOwnState() {
        Game game(outline("sequence(subtree[graph=1] subtree[graph=1]) sequence(a b)"));
        const NerveAgent first = game.spawn(1);
        game.scripts = {{"a", "S"}, {"b", "RRSR"}};
        QCOMPARE(game.tick(first), "a b =R"s);
        QCOMPARE(game.tick(game.spawn(2)), "a b =R"s);
        QCOMPARE(game.tick(first), "b. a b =R"s);
    }

    void deathAndDestructionAbortOnce() {
        Game game(outline("sequence(a)"));
        const NerveAgent agent = game.spawn(1);
        game.tick(agent);
        game.set(agent, "alive", nerve_bool(false));
        QCOMPARE(game.tick(agent), "a! =F"s);
        QCOMPARE(game.tick(agent), "=F"s);
        game.set(agent, "alive", nerve_bool(true));
        game.tick(agent);
        QCOMPARE(nerve_agent_destroy(game.world.get(), agent), NERVE_OK);
        QCOMPARE(game.log, "a a! "s);
    }

    void inRandomTreesEveryStartHasOneEndAndNoTwoActionsOverlap() {
        std::mt19937 random(4);
        int aborts = 0;
        for (int round = 0; round < 200; ++round) {
            Game game(outline(randomTree(random, 4)));
            Ledger ledger{random};
            nerve_bind_action(game.world.get(), nerve_find_action(game.program.get(), "a"), &Ledger::act, &ledger);
            const NerveAgent agent = game.spawn(1);
            for (int tick = 0; tick < 30; ++tick) {
                game.set(agent, "x", static_cast<double>(random() % 4));
                const bool running = game.tick(agent) == "=R";
                QCOMPARE(ledger.running.has_value(), running);
            }
            nerve_agent_destroy(game.world.get(), agent);
            QVERIFY(ledger.orderly && !ledger.running);
            aborts += ledger.aborts;
        }
        QVERIFY(aborts > 200);
    }
};

NERVE_TEST(TreeTest)
#include "tree_test.moc"
