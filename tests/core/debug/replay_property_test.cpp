// What must hold for every scenario of every example.
#include "core/base/text.h"
#include "core/debug/comparison.h"
#include "core/debug/replay.h"
#include "core/debug/why/flips.h"
#include "core/sim/simulation.h"
#include "tests/core/debug/clockwork.h"

#include <random>

namespace nerve::test {
namespace {

using debug::Recording;

// More than two keyframes apart.
constexpr int mostTicks = 70;

struct Case {
    std::string name;
    debug::Script script;
};

std::vector<Case> cases() {
    std::vector<Case> all;
    for (const Project& example : examples()) {
        const auto project = std::make_shared<const Project>(example);
        for (const Scenario& scenario : example.scenarios)
            all.push_back({example.name + ' ' + scenario.name,
                           {project, {scenario.name, all.size() + 1, std::min(mostTicks, scenario.end.ticks)}}});
    }
    return all;
}

// After each tick, of a simulation that nobody looks at.
std::vector<std::uint64_t> plainHashes(const debug::Script& script) {
    const auto simulation = std::move(*sim::Simulation::create(*script.project, script.setup));
    std::vector<std::uint64_t> hashes;
    while (!simulation->finished()) {
        simulation->step();
        hashes.push_back(simulation->hash());
    }
    return hashes;
}

struct SiteChecker {
    debug::Probe& probe;
    int wrong = 0;

    void hear(const NerveTraceEvent& event) {
        if (event.site == NERVE_NO_SITE)
            return;
        const debug::Site& site = probe.mapOf(static_cast<int>(event.entity))[static_cast<int>(event.site)];
        wrong += site.graph == event.graph && site.node->id == event.node ? 0 : 1;
    }
};

// One who thinks at that tick; -1 if there is none.
int someAgent(const debug::History& history, const debug::RunInfo& info, int tick, std::mt19937& random) {
    std::vector<int> agents;
    for (int entity = 0; entity < std::ssize(info.entities); ++entity)
        if (!history.decisionAt(entity, tick).key.empty())
            agents.push_back(entity);
    return agents.empty() ? -1 : agents[random() % agents.size()];
}

} // namespace

class ReplayPropertyTest : public QObject {
    Q_OBJECT
private slots:
    void seekingToAnyTickGivesTheStateThatRunningToItGives() {
        std::mt19937 random(1);
        for (const Case& each : cases()) {
            const std::vector<std::uint64_t> hashes = plainHashes(each.script);
            // With no room, keyframes are dropped as they would be in a long run.
            for (const std::size_t budget : {debug::keyframeBudgetBytes, std::size_t{0}}) {
                debug::Replay replay = std::move(*debug::Replay::start(each.script, budget));
                replay.seekEndOf(static_cast<int>(hashes.size()) - 1);
                for (int left = 6; left > 0; --left) {
                    const int tick = static_cast<int>(random() % hashes.size());
                    replay.seek(tick);
                    if (random() % 2 == 0)
                        replay.keepPlace();
                    SiteChecker checker{replay.probe()};
                    replay.step(checker);
                    QVERIFY2(replay.run().hash() == hashes[tick] && checker.wrong == 0, each.name.c_str());
                }
            }
        }
    }

    void tracingWatchingAndAskingWhyNeverChangeAHash() {
        std::mt19937 random(2);
        int explained = 0;
        for (const Case& each : cases()) {
            const std::vector<std::uint64_t> hashes = plainHashes(each.script);
            debug::Watching all{.series = {debug::statusSeries},
                                .everySeries = true,
                                .watches = {"count(props)"},
                                .decisions = true,
                                .coverage = true};
            for (const debug::Trigger trigger :
                 {debug::Trigger::choice, debug::Trigger::state, debug::Trigger::propStatus, debug::Trigger::dithers})
                all.breakpoints.push_back({.trigger = trigger});
            auto recording = Recording::start(each.script, all);
            const debug::History history = historyOf(*recording);
            QVERIFY2(recording->hash() == hashes.back(), each.name.c_str());
            for (int left = 5; left > 0; --left) {
                const int tick = static_cast<int>(random() % hashes.size());
                const int agent = someAgent(history, recording->info(), tick, random);
                if (agent < 0)
                    continue;
                const debug::Explanation why = debug::explain(recording->replay(), {tick, agent});
                QVERIFY2(recording->replay().run().hash() == hashes[tick], each.name.c_str());
                QVERIFY2(!why.silence.empty() || why.decision.key == history.decisionAt(agent, tick).key,
                         each.name.c_str());
                for (const debug::Rejection& rejection : why.rejected)
                    QVERIFY2(!rejection.reason.empty(), (each.name + ' ' + rejection.node).c_str());
                explained += why.silence.empty() ? 1 : 0;
            }
        }
        QVERIFY(explained > 150);
    }

    void aBranchWithNoChangeEqualsItsParent() {
        std::mt19937 random(3);
        for (const Case& each : cases()) {
            auto parent = Recording::start(each.script, {.decisions = true});
            const debug::History before = historyOf(*parent);
            const std::uint64_t hash = parent->hash();
            const int tick = static_cast<int>(random() % parent->tickCount());
            const int agent = someAgent(before, parent->info(), tick, random);
            std::vector<debug::Branch> branches{{.rewrites = {{tick, each.script.project}}}, {}};
            if (agent >= 0)
                branches.insert(branches.begin(), {{{tick, parent->info().entities[agent].name, "alive", "true"}}});
            Recording child = parent->copy();
            debug::History after = before;
            for (const debug::Branch& branch : branches) {
                QCOMPARE(child.setBranch(branch).errorText(), ""s);
                QCOMPARE(child.tickCount(), tick);
                after.cutAfter(tick - 1);
                while (!child.finished())
                    after.append(child.extend());
                QVERIFY2(child.hash() == hash, each.name.c_str());
                QVERIFY2(!debug::firstDivergence(parent->info(), before, child.info(), after), each.name.c_str());
            }
        }
    }

    void applyingWhatWouldChangeItDoesFlipTheDecision() {
        constexpr std::size_t leversTried = 6;
        std::mt19937 random(4);
        int flips = 0;
        for (const Case& each : cases()) {
            auto parent = Recording::start(each.script, {.decisions = true});
            const debug::History before = historyOf(*parent);
            const std::uint64_t hash = parent->hash();
            const int tick = static_cast<int>(random() % parent->tickCount());
            const int agent = someAgent(before, parent->info(), tick, random);
            const debug::Explanation why =
                agent < 0 ? debug::Explanation() : debug::explain(parent->replay(), {tick, agent});
            for (const debug::Lever& lever : std::span(why.levers).first(std::min(why.levers.size(), leversTried))) {
                const std::optional<debug::Flip> flip = debug::findFlip(parent->replay(), why, lever);
                if (!flip)
                    continue;
                // From the start, and so by another way than the search took.
                auto child = Recording::start({each.script.project, each.script.setup, {{flip->alteration}}},
                                              {.decisions = true});
                debug::History after;
                while (child->tickCount() <= tick)
                    after.append(child->extend());
                const std::string& key = after.decisionAt(agent, tick).key;
                QVERIFY2(key == flip->decision.key && key != before.decisionAt(agent, tick).key,
                         (each.name + ' ' + flip->claim).c_str());
                QCOMPARE(debug::firstDivergence(parent->info(), before, child->info(), after)->tick, tick);
                ++flips;
            }
            QVERIFY2(parent->hash() == hash, each.name.c_str());
        }
        QVERIFY2(flips > 30, std::to_string(flips).c_str());
    }
};

NERVE_TEST(ReplayPropertyTest)

} // namespace nerve::test

#include "replay_property_test.moc"
