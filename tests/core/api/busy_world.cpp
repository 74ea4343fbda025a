#include "tests/core/api/busy_world.h"

#include "core/base/random.h"
#include "core/base/text.h"
#include "tests/core/outline.h"

#include <cmath>

namespace nerve::test {
namespace {

int below(Random& random, std::size_t count) {
    return static_cast<int>(random.next() % count);
}

// In a pattern, @ stands for a behaviour, and # for a number that is new in each.
class Outliner {
public:
    explicit Outliner(std::uint64_t seed) : m_random{seed} {}

    std::string behaviour(int depth, bool inSubtree) {
        static const std::vector<std::string> leaves{"a",
                                                     "b",
                                                     "step",
                                                     "rest",
                                                     "drift",
                                                     "hit[target=salience.enemy]",
                                                     "wait[duration=1]",
                                                     "condition[test=x>0]",
                                                     "set[do=tally+=0.1]",
                                                     "set[do=mood=x/3]",
                                                     "set[do=doom=-x*0]",
                                                     "set[do=foe=first(hostiles)]",
                                                     "set[do=prey=first(props)]",
                                                     "set[do=villain=self]",
                                                     "emit[event=alarm;to=team]",
                                                     "wait_for_event[event=alarm]",
                                                     "vault",
                                                     "vault",
                                                     "run",
                                                     "ask[query=far(foe ?? self, x);into=tally]",
                                                     "find_places[assessment=spots]",
                                                     "mark[mark=blamed;target=first(props);value=self]",
                                                     "condition[test=near(self)]"};
        static const std::vector<std::string> inner{
            "sequence(@ @ @)",
            "selector(@ a @)",
            "selector(sequence[guard=x>1;guard_aborts=both](@) @)",
            "reactive_sequence(condition[test=x<3] @)",
            "reactive_selector(sequence[guard=x==2](@) @)",
            "memory_sequence(@ @ @)",
            "parallel(@ @)",
            "parallel_all(@ @ @)",
            "if_then_else(@ @ @)",
            "while_do_else(@ @ @)",
            "switch[value=x](case[equals=1](@) case(@))",
            "random_selector(@ @ @)",
            "repeat[times=x](@)",
            "retry[times=3](@)",
            "keep_running(@)",
            "uninterruptible(@)",
            "claim[name=turn;capacity=2;score=x;when_denied=wait](@)",
            "claim[name=quarry;key=first(props);scope=world](@)",
            "reactive_sequence(condition[test=x<2] vault @)",
            "cooldown[duration=2](@)",
            "timeout[duration=2](@)",
            "delay[duration=1](@)",
            "run_once(@)",
            "chance[probability=0.7](@)",
            "lock[key=x!=0](@)",
            "precondition[test=x>0;otherwise=running;recheck=true](@)",
            "for_each[each=p in props](effects[on_abort=tally=p.distance](sequence(hit[target=p] @)))",
            "for_each[each=h in props](for_each[each=w in h.bag](effects[on_abort=tally=w.mass](@)))",
            ("reasoner(choice[each=p in props](curve[input=p.distance;high=9] inertia[bonus=0.1] "
             "effects[on_abort=foe=p](@)) choice(noise[amount=0.3] repeat_penalty[factor=0.5] @))"),
            ("reasoner[select=allocation;budget=2;every=2](choice[each=w in bag](tuning[value=w.mass] @) choice(@) "
             "choice(do_once @))"),
            "weighted_selector(choice(@) choice[each=p in hostiles](@))",
            "utility_selector(choice(tuning[value=x] @) choice(@))",
            ("state_machine(transition[to=t#;event=alarm] state[id=s#](transition[to=t#;after=end] on_exit(@) @) "
             "state[id=t#](transition[to=s#;when=x==1] transition[to=u#;after=success] on_enter(step) @) "
             "state[id=u#;ends=success])")};
        if (!inSubtree && below(m_random, 10) == 0)
            return "subtree[graph=2]";
        if (!inSubtree && depth == 0 && below(m_random, 20) == 0)
            return "slot[slot=style]";
        if (inSubtree && below(m_random, 8) == 0)
            return "sequence(set[do=result=own+given] set[do=own+=1])";
        const std::vector<std::string>& patterns = depth == 0 ? leaves : inner;
        const std::string number = std::to_string(m_count++);
        std::string text;
        for (const char c : patterns[below(m_random, patterns.size())])
            text += c == '@' ? behaviour(depth - 1, inSubtree) : c == '#' ? number : std::string(1, c);
        return text;
    }

private:
    Random m_random;
    int m_count = 0;
};

template <class Save>
std::string textFrom(Save save) {
    std::size_t size = 0;
    const NerveStatus measured = save(nullptr, 0, &size);
    std::string text(size, ' ');
    if (measured != NERVE_ERROR_RANGE || save(text.data(), size, &size) != NERVE_OK)
        throw std::runtime_error("the save failed");
    return text;
}

} // namespace

Project busyProject(std::uint64_t seed) {
    Project project = projectFrom(R"(
        `name`: `busy`,
        `vocabulary`: {
            `enumerations`: [{`name`: `Stuff`, `members`: [`iron`, `wood`]}],
            `attributes`: [{`name`: `x`, `default`: 0}, {`name`: `kit`, `type`: `set of Stuff`},
                           {`name`: `bag`, `type`: `table`, `capacity`: 3,
                            `fields`: [{`name`: `mass`, `default`: 1}, {`name`: `stuff`, `type`: `Stuff`, `private`: true},
                                       {`name`: `owner`, `type`: `entity`}]},
                           {`name`: `tool`, `type`: `Stuff`, `default`: `wood`}, {`name`: `friend_of`, `type`: `entity`}],
            `actions`: [{`name`: `a`}, {`name`: `b`}, {`name`: `step`, `ends_turn`: true},
                        {`name`: `vault`, `slow_abort`: true, `channels`: [`legs`], `reasons`: [`blocked`]}, {`name`: `run`, `channels`: [`legs`]},
                        {`name`: `hit`, `parameters`: [{`name`: `target`, `type`: `entity`}]},
                        {`name`: `rest`, `stand_in`: {`duration`: 1, `effects`: `x = 1`}},
                        {`name`: `drift`, `ends_turn`: true, `stand_in`: {`effects`: `position = position + vec(2, 0)`}}],
            `queries`: [{`name`: `far`, `type`: `number`, `slow`: true, `cache`: 1, `cache_size`: 2,
                         `parameters`: [{`name`: `from`, `type`: `entity`}, {`name`: `to`}]},
                        {`name`: `near`, `cache`: 2, `parameters`: [{`name`: `whom`, `type`: `entity`}]},
                        {`name`: `nooks`, `type`: `places`, `slow`: true, `fields`: [{`name`: `finder`, `type`: `entity`}]}],
            `marks`: [{`name`: `blamed`, `type`: `entity`}, {`name`: `searched`, `type`: `bool`, `default`: false}],
            `events`: [{`name`: `alarm`, `parameters`: [{`name`: `level`, `default`: 2}, {`name`: `at`, `type`: `vector`, `default`: [1, 2]}]},
                       {`name`: `tip`, `parameters`: [{`name`: `who`, `type`: `entity`}]}],
            `jobs`: [{`name`: `fetch`, `parameters`: [{`name`: `whom`, `type`: `entity`}, {`name`: `haste`, `default`: 1}]},
                     {`name`: `watch`, `priority`: 1, `parameters`: [{`name`: `whom`, `type`: `entity`}]}]},
        `teams`: [{`name`: `us`}, {`name`: `them`, `enemies`: [`us`]}],
        `parameters`: [{`name`: `reach`, `value`: 6}],
        `variables`: [{`name`: `tally`, `default`: 0}, {`name`: `foe`, `type`: `entity`},
                      {`name`: `mood`, `scope`: `team`}, {`name`: `doom`, `scope`: `world`},
                      {`name`: `prey`, `type`: `entity`, `scope`: `team`}, {`name`: `villain`, `type`: `entity`, `scope`: `world`},
                      {`name`: `spare`, `default`: 3}],
        `team_values`: [{`name`: `mean_x`, `summary`: `mean`, `of`: `x`}],
        `assessments`: [
            {`name`: `salience`, `preset`: `salience`},
            {`name`: `grudge`, `over`: `hostiles`, `columns`: [{`name`: `sum`, `value`: `(previous ?? 0) + 1 / 3`},
                                                               {`name`: `rival`, `value`: `foe ?? self`}],
             `summaries`: [{`name`: `worst`, `value`: `max(max(rows, sum) ?? 0, previous ?? 0)`}]},
            {`name`: `spots`, `places`: `nooks()`, `capacity`: 2, `filters`: [{`name`: `east`, `value`: `at.x >= 0`}],
             `columns`: [{`name`: `score`, `value`: `far(self, at.x)`}, {`name`: `aside`, `value`: `at.y`}]},
            {`name`: `load`, `over`: `bag where mass > 1`, `columns`: [{`name`: `age`, `value`: `(previous ?? 0) + dt`}]}],
        `brains`: [{`name`: `b`, `assessments`: [`salience`, `grudge`, `load`, `spots`], `query_budget`: `2`, `graphs`: [`0`, `1`, `1`, `3`], `job_capacity`: 3,
                    `senses`: {`cones`: [{`range`: `reach`, `half_angle`: 70, `dwell`: 1}, {`range`: 3}],
                               `hearing`: `1 + x / 2`, `forget_orphaned`: 2, `forget_assumed`: 3, `acknowledge`: `self.x < 2`}},
                   {`name`: `lead`, `team`: true, `insights`: [{`name`: `grudge_at`, `type`: `entity`, `value`: `foe`}]}],
        `slots`: [{`name`: `style`, `default`: `4`, `graphs`: [`5`]}],
        `kinds`: [{`name`: `it`, `brain`: `b`, `prop_capacity`: 3, `facts`: {`bag`: [{`mass`: 2, `stuff`: `wood`}]}},
                  {`name`: `thing`}, {`name`: `lead`, `brain`: `lead`, `prop_capacity`: 3}])");
    Outliner outliner(seed);
    std::string text = outliner.behaviour(3, false);
    text += " " + outliner.behaviour(2, false);
    text += " " + outliner.behaviour(2, true);
    text += " reactive_selector(sequence[guard=x==3](b) jobs(job[job=fetch](sequence(hit[target=fetch.whom] " +
            outliner.behaviour(1, false) + "))";
    text += " job[job=watch](" + outliner.behaviour(1, false) + ")))";
    text += " sequence(vault a) b";
    project.graphs = outline(text).graphs;
    project.graphs[2].ports = {{"given"}, {"result", "number", "out"}};
    project.graphs[2].variables = {{"own", "number", 5}};
    for (Graph& graph : project.graphs)
        for (Node& node : graph.nodes)
            if (node.type == "subtree")
                node.settings.set("ports", Json().set("given", "x + 1").set("result", "tally"));
    return project;
}

std::uint64_t hashOf(const Game& game) {
    std::uint64_t hash = 0;
    nerve_world_hash(game.world.get(), &hash);
    return hash;
}

std::string saveOf(const Game& game) {
    return textFrom([&](char* buffer, std::size_t capacity, std::size_t* size) {
        return nerve_world_save(game.world.get(), buffer, capacity, size);
    });
}

std::string saveOf(const Game& game, NerveAgent agent) {
    return textFrom([&](char* buffer, std::size_t capacity, std::size_t* size) {
        return nerve_agent_save(game.world.get(), agent, buffer, capacity, size);
    });
}

std::string restoreWorld(const Game& game, const std::string& save) {
    NerveError error{};
    const NerveStatus status = nerve_world_restore(game.world.get(), save.data(), save.size(), &error);
    return status == NERVE_OK ? "" : "refused: "s + error.message;
}

std::string restoreAgent(const Game& game, const std::string& save, NerveAgent* agent) {
    NerveError error{};
    NerveAgent unused{};
    const NerveStatus status =
        nerve_agent_restore(game.world.get(), save.data(), save.size(), agent ? agent : &unused, &error);
    return status == NERVE_OK ? "" : "refused: "s + error.message;
}

std::string describe(NerveCarry how, const std::string& what, const std::string& name) {
    return std::array{"kept ", "defaulted ", "dropped ", "restarted "}[how] + what + " " + name;
}

std::string Restoring::changes() const {
    std::set<std::string> all;
    for (const Carried& each : report)
        if (each.how != NERVE_KEPT)
            all.insert(describe(each.how, each.what, each.name));
    return error + join({all.begin(), all.end()}, "; ");
}

std::string Restoring::why(const std::string& described) const {
    for (const Carried& each : report)
        if (describe(each.how, each.what, each.name) == described)
            return each.why;
    return "unreported";
}

Restoring restoreWith(const Game& game, const std::string& save, const Remap& remap, NerveAgent* agent) {
    struct Listener {
        const Remap& remap;
        Restoring result;
    } listener{remap};
    NerveRestoreOptions options{.user = &listener};
    options.report = [](void* user, const NerveCarried* each) {
        static_cast<Listener*>(user)->result.report.push_back(
            {each->how, each->entity, each->what, each->name, each->why});
    };
    if (remap)
        options.remap = [](void* user, NerveEntity saved) { return static_cast<Listener*>(user)->remap(saved); };
    NerveError error{};
    NerveWorld* const world = game.world.get();
    if ((agent ? nerve_agent_restore_with(world, save.data(), save.size(), &options, agent, &error)
               : nerve_world_restore_with(world, save.data(), save.size(), &options, &error)) != NERVE_OK)
        listener.result.error = "refused: "s + error.message;
    return listener.result;
}

BusyWorld::BusyWorld(const Project& project, std::uint64_t seed, const NerveWorldConfig* config)
    : Game(project, config), m_seed(seed) {
    const NerveActionFn callback = [](void* user, const NerveActionCall* call) {
        return static_cast<BusyWorld*>(user)->answer(*call);
    };
    for (const Action& action : project.vocabulary.actions)
        nerve_bind_action(world.get(), nerve_find_action(program.get(), action.name.c_str()),
                          action.standIn ? nullptr : callback, this);
    const NerveQueryFn reply = [](void* user, const NerveQueryCall* call) {
        return static_cast<BusyWorld*>(user)->answer(*call);
    };
    for (const Query& query : project.vocabulary.queries)
        nerve_bind_query(world.get(), nerve_find_query(program.get(), query.name.c_str()), reply, this);
}

NerveValue BusyWorld::answer(const NerveQueryCall& call) {
    Random random = Random::stream(m_seed + static_cast<std::uint64_t>(time), call.entity + call.ticket);
    // Only a slow query has a ticket.
    if (call.ticket == 0)
        return nerve_bool(below(random, 2) == 0);
    const bool waits = call.phase != NERVE_ABORT && below(random, 2) == 0;
    const std::pair key(call.entity, call.ticket);
    if (listening && (asked.erase(key) == 0) != (call.phase == NERVE_START))
        ++strangeTickets;
    if (listening && waits)
        asked[key] = call.name;
    const NerveValue finder = nerve_entity(call.entity);
    for (int i = 0; call.places && i < 2; ++i)
        nerve_add_place(&call, {below(random, 4) - 1.0, 1, 0}, &finder, 1);
    return waits ? nerve_pending() : nerve_number(below(random, 3));
}

NerveResult BusyWorld::answer(const NerveActionCall& call) {
    Random random = Random::stream(m_seed + static_cast<std::uint64_t>(time), call.entity + call.node);
    const auto result = static_cast<NerveResult>(std::min(below(random, 4), 2));
    if (!listening)
        return result;
    const std::pair key(call.entity, call.node);
    if (m_restoring && call.must_end) {
        orphans[key] = call.name;
        return NERVE_SUCCESS;
    }
    if ((running.erase(key) == 0) != (call.phase == NERVE_START || call.phase == NERVE_RESUME))
        faults += call.name + " in phase "s + std::to_string(call.phase) + "\n";
    if (call.phase == NERVE_RESUME || (!call.must_end && result == NERVE_RUNNING))
        running[key] = call.name;
    return result;
}

std::vector<NerveAgent> BusyWorld::agents() const {
    std::vector<NerveAgent> all;
    for (int i = 0; i < entityCount; ++i)
        if (NerveAgent agent{}; nerve_find_agent(world.get(), firstEntity + i, &agent) == NERVE_OK)
            all.push_back(agent);
    return all;
}

void BusyWorld::trySet(NerveAgent agent, const char* fact, NerveValue value) {
    nerve_set(world.get(), agent, nerve_find_fact(program.get(), fact), value);
}

void BusyWorld::trySpawn(int index, const char* kind) {
    NerveAgent agent{};
    NerveValue team{};
    nerve_agent_create(world.get(), nerve_find_kind(program.get(), kind), firstEntity + index, &agent);
    nerve_find_member(program.get(), "Team", index % 2 == 0 ? "us" : "them", &team);
    trySet(agent, "team", team);
    trySet(agent, "position", nerve_vector(index, 0, 0));
}

Restoring BusyWorld::restore(const std::string& save, const Remap& remap) {
    running.clear();
    orphans.clear();
    m_restoring = true;
    Restoring result = restoreWith(*this, save, remap);
    m_restoring = false;
    return result;
}

void BusyWorld::stir(int round) {
    time = round;
    Random random = Random::stream(m_seed, static_cast<std::uint64_t>(round));
    const auto somewhere = [&] { return NerveVector{random.fraction() * 12 - 6, random.fraction() * 12 - 6, 0}; };
    const auto anyValue = [&] { return NerveValue{NERVE_VECTOR, 0, {somewhere()}}; };
    for (int i = 0; i < entityCount; ++i) {
        NerveAgent agent{};
        if (nerve_find_agent(world.get(), firstEntity + i, &agent) != NERVE_OK) {
            if (below(random, 2) == 0)
                trySpawn(i, i == entityCount - 1 ? "lead" : below(random, 6) == 0 ? "thing" : "it");
            continue;
        }
        const NerveEntity about = firstEntity + below(random, entityCount);
        const NerveValue level = nerve_number(random.fraction());
        const NerveSound sound{agent, somewhere(), 4, 1, {1}, &level, 1, &about, 1};
        const int roll = below(random, 50);
        const NerveValue someone = nerve_entity(about);
        if (roll == 0)
            nerve_agent_destroy(world.get(), agent);
        else if (roll == 1)
            trySet(agent, "team", nerve_absent());
        else if (roll == 2)
            trySet(agent, "reach", nerve_number(4 + random.fraction() * 9));
        else if (roll == 3)
            nerve_prop_write(world.get(), agent, {about, NERVE_ENEMY, NERVE_ASSUMED});
        else if (roll < 7)
            trySet(agent, "alive", nerve_bool(roll != 4));
        else if (roll < 10)
            trySet(agent, "bag", nerve_number(below(random, 4)));
        else if (roll < 14)
            nerve_make_sound(world.get(), &sound);
        else if (roll < 20)
            trySet(agent, roll < 17 ? "facing" : "position", anyValue());
        else if (roll < 25)
            nerve_pass_through(world.get(), agent, somewhere());
        else if (roll < 35)
            trySet(agent, "x", nerve_number(below(random, 4)));
        else if (roll < 36)
            trySet(agent, "friend_of", someone);
        else if (roll < 37)
            nerve_set_field(world.get(), agent, nerve_find_fact(program.get(), "bag.owner"), 0, someone);
        else if (roll < 39)
            nerve_post_event(world.get(), agent, nerve_find_event(program.get(), "tip"), &someone, 1);
        else if (roll == 48)
            nerve_notice(world.get(), agent, firstEntity + entityCount, somewhere(), {1});
        else if (roll == 49)
            nerve_bind_slot(world.get(), agent, "style", below(random, 2) == 0 ? "5" : nullptr);
        else
            nerve_post_job(world.get(), agent, nerve_find_job(program.get(), roll < 45 ? "fetch" : "watch"),
                           nerve_absent(), &someone, 1);
    }
}

void BusyWorld::think(int round) {
    nerve_begin(world.get(), round / 3);
    for (int i = 0; i < entityCount; ++i) {
        if (NerveAgent agent{};
            (round + i) % 5 != 0 && nerve_find_agent(world.get(), firstEntity + i, &agent) == NERVE_OK)
            nerve_tick(world.get(), agent, nullptr);
        if (round % 2 == 0) {
            nerve_end(world.get());
            nerve_begin(world.get(), round / 3);
        }
    }
    nerve_end(world.get());
    if (NerveAgent lead{}; nerve_find_agent(world.get(), firstEntity + entityCount - 1, &lead) == NERVE_OK)
        nerve_tick_team(world.get(), lead, round / 3);
}

} // namespace nerve::test
