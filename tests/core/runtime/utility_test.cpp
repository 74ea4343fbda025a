#include "core/base/text.h"
#include "core/runtime/utility/allocation.h"
#include "tests/core/fixtures.h"
#include "tests/core/outline.h"

#include <cmath>
#include <numbers>
#include <random>

using namespace nerve;
using namespace nerve::test;

namespace {

double utilityOf(const std::string& considerations, double x, const std::string& settings = {}) {
    Game game(outline("reasoner" + settings + "(choice(" + considerations + " a))"));
    const NerveAgent agent = game.spawn(1);
    double utility = -1;
    const auto hear = [](void* user, const NerveTraceEvent* event) {
        if (event->kind == NERVE_TRACE_SCORED)
            *static_cast<double*>(user) = event->utility;
    };
    nerve_bind_trace(game.world.get(), hear, &utility);
    nerve_trace_agent(game.world.get(), agent, true);
    game.set(agent, "x", x);
    game.tick(agent);
    return utility;
}

} // namespace

class UtilityTest : public QObject {
    Q_OBJECT

private slots:
    void curvesFollowTheirFormulas() {
        const double m = 0.8, k = 1.5, c = 0.1, b = 0.05;
        const std::pair<const char*, std::function<double(double)>> curves[] = {
            {"linear", [=](double x) { return m * (x - c) + b; }},
            {"polynomial", [=](double x) { return m * std::pow(std::max(0.0, x - c), k) + b; }},
            {"logistic", [=](double x) { return m / (1 + std::exp(-10 * k * (x - 0.5 - c))) + b; }},
            {"logit", [=](double x) { return x <= c ? 0 : m * std::log((x - c) / (1 - (x - c))) / 5 + 0.5 + b; }},
            {"bell", [=](double x) { return m * std::exp(-30 * k * std::pow(x - c - 0.5, 2)) + b; }},
            {"sine", [=](double x) { return 0.5 * m * std::sin(2 * std::numbers::pi * (x - c)) + 0.5 + b; }},
            {"step", [=](double x) { return (x >= 0.5 + c ? m : 0) + b; }}};
        for (const auto& [shape, formula] : curves)
            for (const double input : {-5.0, 10.0, 13.0, 20.0, 23.0, 29.0, 99.0})
                COMPARE_NEAR(
                    utilityOf("curve[input=x;low=10;high=30;slope=0.8;exponent=1.5;x_shift=0.1;y_shift=0.05;shape="s +
                                  shape + "]",
                              input),
                    std::clamp(formula(std::clamp((input - 10) / 20, 0.0, 1.0)), 0.0, 1.0), 1e-12);
    }

    void eachKindGivesItsValue() {
        COMPARE_NEAR(utilityOf("curve[input=x;shape=points;points=[[0,0],[0.5,1],[1,0.2]]]", 0.75), 0.6, 1e-12);
        COMPARE_NEAR(utilityOf("curve[input=x;shape=polynomial;exponent=2;high=x*2]", 3), 0.25, 0);
        COMPARE_NEAR(utilityOf("tuning[value=2] curve[as=base;input=x]", 0.5), 2.5, 0);
        COMPARE_NEAR(utilityOf("range[input=x;low=1;high=2;inside=3;outside=0.5]", 2), 3, 0);
        COMPARE_NEAR(utilityOf("range[input=x;low=1;inside=3;outside=0.5]", 0.9), 0.5, 0);
        COMPARE_NEAR(utilityOf("success_chance[chance=x;gain=10;success_cost=2;failure_cost=4]", 0.75), 5, 0);
        COMPARE_NEAR(utilityOf("consideration[multiplier=x] inertia[bonus=0.1]", 0.9), 0.9, 0);
        COMPARE_NEAR(utilityOf("time_to_reach[distance=x;speed=2;patience=1]", 6), 0.25, 0);
        COMPARE_NEAR(utilityOf("tuning[value=2;weight=x] consideration[multiplier=0.5;weight=x]", 3), 6 * 0.125, 0);
        COMPARE_NEAR(utilityOf("consideration[multiplier=0;weight=x]", 0), 1, 0);
        COMPARE_NEAR(utilityOf("use[name=cost;input=x;high=200] use[name=looks;input=0.5] use[name=ammo;input=1]", 50),
                     0.75 * 0.55, 1e-12);
    }

    void compensationGivesThePublishedFigures() {
        COMPARE_NEAR(utilityOf(join(std::vector(2, "consideration[multiplier=x]"s), " "), 0.5, "[compensate=true]"),
                     0.390625, 0);
        COMPARE_NEAR(utilityOf(join(std::vector(9, "consideration[multiplier=x]"s), " "), 0.9, "[compensate=true]"),
                     0.8337, 5e-5);
    }

    // A traced tick takes the general way, and an untraced one the quick way.
    void tracedAndUntracedTicksChooseAlike() {
        std::mt19937 random(9);
        const char* const kinds[] = {"curve[input=x;low=%1;high=%2]",
                                     "curve[input=x;low=%1;high=%2;shape=polynomial;exponent=2;x_shift=0.3]",
                                     "curve[input=x;low=%2;high=%1;shape=bell;as=base]",
                                     "range[input=x;low=%1;high=%2;outside=0.4]",
                                     "range[input=x;high=%1;as=priority]",
                                     "tuning[value=%1]",
                                     "consideration[base=%1;multiplier=x]"};
        for (int round = 0; round < 60; ++round) {
            std::string text = "reasoner(";
            for (const char* action : {"a", "b", "c"}) {
                text += " choice(";
                for (int i = 0; i < 3; ++i)
                    text += QString(kinds[random() % 7])
                                .replace("%1", QString::number(random() % 6))
                                .replace("%2", QString::number(4 + random() % 6))
                                .toStdString() +
                            " ";
                text += action + ")"s;
            }
            Game quick(outline(text + ")"));
            Game general(outline(text + ")"));
            const NerveAgent agent = quick.spawn(1);
            nerve_trace_agent(general.world.get(), general.spawn(1), true);
            for (int x = -2; x < 22; ++x) {
                for (Game* game : {&quick, &general})
                    game->set(agent, "x", x == 21 ? nerve_absent() : nerve_number(x / 2.0));
                QCOMPARE(quick.tick(agent), general.tick(agent));
            }
        }
    }

    void tick_data() {
        addPlayColumns();
        addPlay("reasoner[select=first](choice(range[input=x;low=1] tuning[value=0.1] a) choice(tuning[value=9] b))",
                "", {0, 1}, "b =R | b! a =R");
        addPlay("reasoner(choice(tuning[value=1] inertia[bonus=0.5] a) choice(tuning[value=x] b))", "",
                {0, 1.4, 1.6, 1.4}, "a =R | a. =R | a! b =R | b. =R");
        addPlay("reasoner(choice(tuning[value=1] inertia[bonus=0.5] a) choice(tuning[value=x] b))", "a=S", {0, 1.4},
                "a =S | a =S");
        addPlay("reasoner(choice(range[input=x;high=5;margin=1] a) choice(tuning[value=0.1] b))", "", {6, 5, 6, 6.5},
                "b =R | b! a =R | a. =R | a! b =R");
        addPlay("reasoner(choice(choice_cooldown[duration=2] a) choice(tuning[value=0.1] b))", "a=RS b=S", {0, 0, 0, 0},
                "a =R | a. =S | b =S | a =S");
        addPlay("reasoner(choice(do_once a) choice(tuning[value=0.1] b))", "a=FS b=S", {0, 0, 0, 0},
                "a =F | a =S | b =S | b =S");
        addPlay("reasoner(choice(repeat_penalty[factor=0.5] a) choice(tuning[value=0.3] b))", "a=S b=S", {0, 0, 0, 0},
                "a =S | a =S | b =S | a =S");
        addPlay("reasoner[trigger=x>5](choice(tuning[value=1] a) choice(tuning[value=x] b))", "", {0, 2, 6, 0},
                "a =R | a. =R | a! b =R | b. =R");
        addPlay("utility_selector(choice(tuning[value=1] a) choice(tuning[value=x] b) choice(tuning[value=0] c))",
                "a=F b=RRF", {2, 0, 0}, "b =R | b. =R | b. a =F");
        // Greedy would take a, the best for its cost, and then have room for neither.
        addPlay("reasoner[select=allocation;budget=x](choice[cost=6](tuning[value=7] a) choice[cost=5](tuning[value=5] "
                "b) choice[cost=5](tuning[value=5] c))",
                "", {10, 11, 6, 0}, "b c =R | c! a b. =R | b! a. =R | a! =F");
    }
    void tick() { checkPlay(); }

    void allocationEqualsBruteForce() {
        std::mt19937 random(10);
        std::uniform_real_distribution<double> amount(0, 10);
        for (int round = 0; round < 400; ++round) {
            std::vector<runtime::Bid> bids(1 + random() % 11);
            for (runtime::Bid& bid : bids)
                bid = {amount(random) + 0.01, round % 2 == 0 ? amount(random) : std::floor(amount(random))};
            const double budget = std::floor(amount(random) * 3);
            const auto worth = [&](std::uint32_t set) {
                runtime::Bid total{0, 0};
                for (std::size_t i = 0; i < bids.size(); ++i)
                    if ((set >> i & 1U) != 0)
                        total = {total.utility + bids[i].utility, total.cost + bids[i].cost};
                return total.cost <= budget ? total.utility : -1;
            };
            double best = 0;
            for (std::uint32_t set = 0; set < 1U << bids.size(); ++set)
                best = std::max(best, worth(set));
            COMPARE_NEAR(worth(runtime::allocate(bids, budget)), best, 1e-9);
        }
    }

    void weightedDrawsFollowTheUtilities() {
        const std::string choices = "(choice(tuning[value=9] consideration[priority=-1] d) choice[weight=1](a) "
                                    "choice[weight=3](b) choice[weight=6](c))";
        const std::pair<const char*, std::array<double, 3>> cases[] = {
            {"reasoner[select=weighted]", {0.1, 0.3, 0.6}},
            {"weighted_selector", {0.1, 0.3, 0.6}},
            {"reasoner[select=weighted;within=0.5]", {0, 1.0 / 3, 2.0 / 3}}};
        for (const auto& [head, shares] : cases) {
            Game game(outline(head + choices));
            game.scripts = {{"a", "S"}, {"b", "S"}, {"c", "S"}};
            const NerveAgent agent = game.spawn(1);
            std::map<char, double> counts;
            for (int tick = 0; tick < 10000; ++tick)
                ++counts[game.tick(agent)[0]];
            QVERIFY(!counts.contains('d'));
            for (int i = 0; i < 3; ++i)
                COMPARE_NEAR(counts["abc"[i]], 10000 * shares[i], 4 * std::sqrt(10000 * shares[i] * (1 - shares[i])));
        }
        Game steady(outline("reasoner[select=weighted]" + choices));
        QVERIFY(play(steady, {0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0}).find('!') == std::string::npos);
    }

    void noiseDiffersBetweenAgentsAndHoldsStill() {
        Game game(outline("reasoner(choice(tuning[value=1] noise[amount=1] a) choice(tuning[value=1.25] b))"));
        int firsts = 0;
        for (NerveEntity entity = 0; entity < 1000; ++entity) {
            const NerveAgent agent = game.spawn(entity);
            const char chosen = game.tick(agent)[0];
            QCOMPARE(game.tick(agent), chosen + ". =R"s);
            firsts += chosen == 'a' ? 1 : 0;
        }
        COMPARE_NEAR(firsts, 750, 55);
    }

    void thinkingIsStaggeredOverAgents() {
        Game game(outline("reasoner[every=4](choice(tuning[value=1] a) choice(tuning[value=x] b))"));
        std::array<int, 4> switched{};
        for (NerveEntity entity = 0; entity < 400; ++entity) {
            const NerveAgent agent = game.spawn(entity * 64);
            game.tick(agent);
            game.set(agent, "x", 2);
            for (int& count : switched)
                count += game.tick(agent) == "a! b =R" ? 1 : 0;
        }
        QCOMPARE(std::accumulate(switched.begin(), switched.end(), 0), 400);
        for (const int count : switched)
            COMPARE_NEAR(count, 100, 35);
    }

    void considerationsComeAndGoWhileActionsRunOn() {
        Game game(
            outline("reasoner(choice[id=first](tuning[id=liking;value=2] sequence(c a)) choice(tuning[value=1] b))"));
        game.scripts = {{"c", "S"}};
        const NerveAgent agent = game.spawn(1);
        QCOMPARE(game.tick(agent), "c a =R"s);
        NerveProgram* changed = nullptr;
        NerveError error{};
        const auto adopt = [&] {
            QCOMPARE(nerve_world_swap_program(game.world.get(), changed), NERVE_OK);
            game.program.reset(changed);
        };
        QCOMPARE(nerve_program_add_consideration(game.program.get(), "0", "first",
                                                 R"({"id": "fear", "type": "range", "input": "y"})", &changed, &error),
                 NERVE_ERROR_INVALID);
        VERIFY_CONTAINS(error.message, "node fear, input, column 1");
        QCOMPARE(nerve_program_add_consideration(game.program.get(), "0", "first",
                                                 R"({"id": "n", "type": "consideration", "multiplyer": 0})", &changed,
                                                 &error),
                 NERVE_ERROR_INVALID);
        QCOMPARE(nerve_program_remove_consideration(game.program.get(), "0", "first", &changed, &error),
                 NERVE_ERROR_INVALID);
        QCOMPARE(nerve_program_add_consideration(game.program.get(), "0", "first",
                                                 R"({"id": "fear", "type": "range", "input": "x", "high": 0})",
                                                 &changed, &error),
                 NERVE_OK);
        adopt();
        QCOMPARE(game.tick(agent), "a. =R"s);
        game.set(agent, "x", 1);
        QCOMPARE(game.tick(agent), "a! b =R"s);
        QCOMPARE(nerve_program_remove_consideration(game.program.get(), "0", "fear", &changed, &error), NERVE_OK);
        adopt();
        QCOMPARE(game.tick(agent), "b! c a =R"s);
        QCOMPARE(nerve_world_swap_program(game.world.get(), Game(outline("a")).program.get()), NERVE_ERROR_INVALID);
    }
};

NERVE_TEST(UtilityTest)
#include "utility_test.moc"
