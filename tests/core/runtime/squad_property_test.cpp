// Random trees of claims, slow aborts, channels and uninterruptible branches, run by a crowd that comes, dies and goes.
#include "core/base/random.h"
#include "core/base/text.h"
#include "tests/core/outline.h"

#include <random>
#include <thread>

using namespace nerve;
using namespace nerve::test;

namespace {

constexpr int seeds = 150;
constexpr std::size_t crowd = 5;
const std::map<std::string, std::size_t> capacities{{"one", 1}, {"two", 2}};

// `sure` is only ever right below an uninterruptible node, and `shot` right below the claim `two`.
std::string randomTree(std::mt19937& random, int depth) {
    const auto pick = [&](std::initializer_list<const char*> words) -> std::string {
        return words.begin()[random() % words.size()];
    };
    if (depth == 0 || random() % 6 == 0)
        return pick({"a", "vault", "run", "action[action=run;when_busy=fail]", "condition[test=x>1]",
                     "wait[duration=2]", "uninterruptible(sure)", "claim[name=two;capacity=2;score=x](shot)",
                     "claim[name=two;capacity=2;when_denied=wait](shot)", "ask[query=far(x)]",
                     "find_places[assessment=spots]"});
    const std::string first = randomTree(random, depth - 1);
    if (random() % 3 == 0)
        return pick({"uninterruptible", "claim[name=one;key=floor(x/2)]", "claim[name=one;key=0;when_denied=wait]",
                     "timeout[duration=3]", "repeat[times=2]", "inverter",
                     "force_success[guard=x<3;guard_aborts=both]"}) +
               "(" + first + ")";
    const std::string second = randomTree(random, depth - 1);
    if (random() % 5 == 0)
        return pick({"reasoner", "reasoner[select=allocation;budget=x]"}) + "(choice[cost=1](consideration[base=x] " +
               first + ") choice[cost=1](consideration[base=1.5] " + second + "))";
    if (const std::string id = "s" + std::to_string(random()); random() % 8 == 0)
        return "state_machine(state(transition[to=" + id + ";when=x==3] " + first + ") state[id=" + id + "](" + second +
               "))";
    return pick({"sequence", "reactive_sequence", "selector", "reactive_selector", "parallel", "parallel[successes=1]",
                 "parallel_all", "while_do_else"}) +
           "(" + first + " " + second + ")";
}

Project randomProject(unsigned seed) {
    std::mt19937 random(seed);
    const std::string first = randomTree(random, 4);
    Project project = outline(first + " " + randomTree(random, 2));
    project.brains[0].graphs = {"0", "1"};
    project.brains[0].assessments = {"spots"};
    project.brains[0].queryBudget = "1";
    project.assessments = {{.name = "spots", .columns = {{"score", "far(at.x)"}}, .places = "ring(vec(x, 0), 1, 2)"}};
    project.vocabulary.queries = {{.name = "far", .type = "number", .parameters = {{"to"}}, .slow = true}};
    project.vocabulary.actions = {{"a"},
                                  {.name = "vault", .slowAbort = true, .channels = {"legs"}},
                                  {.name = "run", .channels = {"legs"}},
                                  {.name = "sure", .slowAbort = true},
                                  {"shot"}};
    project.takeover = seed % 4 == 0 ? "abort_last" : "abort_first";
    project.teams = {{"us"}};
    return project;
}

// All that it decides follows from the entity, the node and the time, so the order of ticks cannot show.
class Host : public Game {
public:
    explicit Host(unsigned seed) : Game(randomProject(seed)), m_random(seed) {
        for (const char* name : {"a", "vault", "run", "sure", "shot"})
            nerve_bind_action(
                world.get(), nerve_find_action(program.get(), name),
                [](void* user, const NerveActionCall* call) { return static_cast<Host*>(user)->onAction(*call); },
                this);
        nerve_bind_query(
            world.get(), nerve_find_query(program.get(), "far"),
            [](void* user, const NerveQueryCall* call) { return static_cast<Host*>(user)->onQuery(*call); }, this);
        nerve_bind_trace(
            world.get(), [](void* user, const NerveTraceEvent* event) { static_cast<Host*>(user)->onTrace(*event); },
            this);
    }

    void play(int threads, bool traced) {
        for (time = 1; time <= 60; ++time) {
            for (std::size_t i = 0; i < crowd; ++i)
                disturb(i, traced);
            nerve_begin(world.get(), time);
            std::jthread other;
            if (threads == 2)
                other = std::jthread([&] { tickEvery(1, 2); });
            tickEvery(0, threads);
            other = {};
            nerve_end(world.get());
            checkClaims(traced);
        }
        nerve_world_hash(world.get(), &hash);
        for (std::size_t i = 0; i < crowd; ++i)
            destroy(i);
        checkClaims(traced);
    }

    std::string faults() const {
        std::string all;
        for (const Member& member : m_members)
            all += member.faults;
        return all;
    }

    std::uint64_t hash = 0;
    std::atomic<int> windDownCalls = 0;
    int fullClaims = 0;

private:
    struct Open {
        std::string action;
        bool aborted = false;
    };
    struct Member {
        NerveAgent agent{};
        bool alive = true;
        std::map<std::uint32_t, Open> actions;
        std::set<std::uint64_t> tickets;
        std::set<std::string> runningNodes;
        std::string faults;
    };

    void require(Member& member, bool holds, const char* what) const {
        if (!holds)
            member.faults += "tick " + std::to_string(time) + ": " + what + "\n";
    }

    std::uint64_t roll(NerveEntity entity, std::uint64_t salt) const {
        return scramble(scramble(entity * 1000 + time) + salt) % 6;
    }

    void disturb(std::size_t index, bool traced) {
        Member& member = m_members[index];
        if (m_random() % 40 == 0)
            destroy(index);
        if (member.agent.generation == 0) {
            member.agent = spawn(index, "it", "us", 0, 0);
            nerve_trace_agent(world.get(), member.agent, traced);
        }
        member.alive = m_random() % 30 != 0;
        set(member.agent, "alive", nerve_bool(member.alive));
        if (m_random() % 3 == 0)
            set(member.agent, "x", static_cast<double>(m_random() % 4));
    }

    void destroy(std::size_t index) {
        Member& member = m_members[index];
        member.alive = false;
        nerve_agent_destroy(world.get(), std::exchange(member.agent, {}));
        require(member, member.actions.empty() && member.tickets.empty(), "an enter had no exit");
    }

    // The last agent thinks at half the rate.
    void tickEvery(std::size_t first, std::size_t step) {
        for (std::size_t i = first; i < crowd; i += step)
            if (i + 1 < crowd || time % 2 == 0)
                nerve_tick(world.get(), m_members[i].agent, nullptr);
    }

    NerveResult onAction(const NerveActionCall& call) {
        Member& member = m_members[call.entity];
        const std::string name = call.name;
        const auto usesLegs = [](const std::string& action) { return action == "vault" || action == "run"; };
        if (call.phase == NERVE_START) {
            for (const auto& entry : member.actions)
                require(member, !usesLegs(name) || !usesLegs(entry.second.action), "two actions hold one channel");
            require(member, member.actions.emplace(call.node, Open{name}).second, "an action started twice");
        }
        require(member, member.actions.contains(call.node), "a call came without a start");
        Open& open = member.actions[call.node];
        require(member, open.aborted == (call.phase == NERVE_WIND_DOWN), "a call does not fit the abort");
        open.aborted = open.aborted || call.phase == NERVE_ABORT;
        require(member, name != "sure" || !open.aborted || !member.alive, "an uninterruptible action was aborted");
        windDownCalls += call.phase == NERVE_WIND_DOWN ? 1 : 0;
        const std::uint64_t luck = roll(call.entity, call.node);
        if (luck > 1 && !call.must_end)
            return NERVE_RUNNING;
        member.actions.erase(call.node);
        return luck == 0 ? NERVE_FAILURE : luck == 1 ? NERVE_SUCCESS : NERVE_RUNNING;
    }

    NerveValue onQuery(const NerveQueryCall& call) {
        Member& member = m_members[call.entity];
        require(member, member.tickets.insert(call.ticket).second == (call.phase == NERVE_START),
                "a ticket does not fit its phase");
        if (call.phase != NERVE_ABORT && roll(call.entity, call.ticket) > 2)
            return nerve_pending();
        member.tickets.erase(call.ticket);
        return nerve_number(1);
    }

    void onTrace(const NerveTraceEvent& event) {
        std::set<std::string>& running = m_members[event.entity].runningNodes;
        if (event.kind == NERVE_TRACE_TICKED && event.result == NERVE_RUNNING)
            running.insert(event.node);
        else if (event.kind == NERVE_TRACE_TICKED || event.kind == NERVE_TRACE_ABORTED)
            running.erase(event.node);
    }

    void checkClaims(bool traced) {
        std::array<NerveClaim, 64> claims{};
        std::size_t count = 0;
        nerve_claims(world.get(), claims.data(), claims.size(), &count);
        std::map<std::pair<std::string, double>, std::size_t> holders;
        std::set<NerveEntity> shooters;
        for (const NerveClaim& claim : std::span(claims).first(count)) {
            Member& member = m_members[claim.holder];
            const std::size_t held = ++holders[{claim.name, claim.key.as.number}];
            fullClaims += held == capacities.at(claim.name) ? 1 : 0;
            require(member, held <= capacities.at(claim.name), "a claim is over its capacity");
            require(member, member.alive && (!traced || member.runningNodes.contains(claim.node)), "a claim leaked");
            if (claim.name == "two"s)
                shooters.insert(claim.holder);
        }
        // The last may have died and come back without a tick, and so not know yet that it has lost its claim.
        for (std::size_t i = 0; i + 1 < crowd; ++i)
            for (const auto& entry : m_members[i].actions)
                require(m_members[i], entry.second.action != "shot" || shooters.contains(i),
                        "an action runs without its claim");
    }

    std::mt19937 m_random;
    std::array<Member, crowd> m_members;
};

} // namespace

class SquadPropertyTest : public QObject {
    Q_OBJECT

private slots:
    void claimsStayWithinCapacityAndEveryEnterHasOneExit() {
        int windDowns = 0;
        int fullClaims = 0;
        for (unsigned seed = 0; seed < seeds; ++seed) {
            Host host(seed);
            host.play(1, true);
            QVERIFY2(host.faults().empty(), ("seed " + std::to_string(seed) + "\n" + host.faults()).c_str());
            windDowns += host.windDownCalls;
            fullClaims += host.fullClaims;
        }
        QVERIFY(windDowns > seeds && fullClaims > seeds);
    }

    void oneThreadAndTwoGiveTheSameHashTracedOrNot() {
        for (unsigned seed = 0; seed < seeds / 3; ++seed) {
            Host one(seed);
            Host two(seed);
            one.play(1, true);
            two.play(2, false);
            QVERIFY2(one.hash == two.hash, ("seed " + std::to_string(seed)).c_str());
            QCOMPARE(two.faults(), ""s);
        }
    }
};

NERVE_TEST(SquadPropertyTest)
#include "squad_property_test.moc"
