#include "core/base/text.h"
#include "tests/core/allocations.h"
#include "tests/core/fixtures.h"

#include <random>

using namespace nerve;
using namespace nerve::test;

namespace {

// A chore is `a` and then `b`, within a state that counts its exits. An alarm is `c`. `x` takes over from all jobs.
Project project(const std::string& below = "", const std::string& more = "") {
    return projectFrom(R"(
`vocabulary`: {`attributes`: [{`name`: `busy`, `type`: `bool`}],
  `actions`: [{`name`: `a`, `parameters`: [{`name`: `n`}]}, {`name`: `b`, `parameters`: [{`name`: `n`}]}, {`name`: `c`}, {`name`: `x`}],
  `jobs`: [{`name`: `chore`, `parameters`: [{`name`: `n`, `default`: 0}]}, {`name`: `alarm`, `priority`: 5}, {`name`: `other`}]},
`variables`: [{`name`: `exits`, `default`: 0}],
`graphs`: [{`name`: `main`, `root`: `top`, `nodes`: [
  {`id`: `top`, `type`: `reactive_selector`, `children`: [`x`, `queue`]},
  {`id`: `x`, `type`: `action`, `action`: `x`, `guard`: `busy`, `guard_aborts`: `self`},
  {`id`: `queue`, `type`: `jobs`, `children`: [`chore`, `alarm`)" +
                       (below == "queue" ? ", `next`"s : "") + R"(]},
  {`id`: `chore`, `type`: `job`, `job`: `chore`, `children`: [`counted`)" +
                       (below == "chore" ? ", `next`" : "") + R"(]},
  {`id`: `counted`, `type`: `effects`, `on_abort`: `exits += 1`, `children`: [`both`]},
  {`id`: `both`, `type`: `sequence`, `children`: [`a`, `b`]},
  {`id`: `a`, `type`: `action`, `action`: `a`, `arguments`: {`n`: `chore.n`}},
  {`id`: `b`, `type`: `action`, `action`: `b`, `arguments`: {`n`: `chore.n`}},
  {`id`: `alarm`, `type`: `job`, `job`: `alarm`, `children`: [`c`]}, {`id`: `c`, `type`: `action`, `action`: `c`})" +
                       (more.empty() ? "" : ", " + more) + R"(]}],
`brains`: [{`name`: `b`, `graphs`: [`main`], `job_capacity`: 4}], `kinds`: [{`name`: `it`, `brain`: `b`}])");
}

struct Worker : Game {
    explicit Worker(const Project& source = project()) : Game(source), me(spawn(1)) { scripts["a"] = "S"; }

    NerveStatus post(const char* job, std::optional<double> n = {}, NerveValue priority = nerve_absent()) {
        const NerveValue argument = nerve_number(n.value_or(0));
        return nerve_post_job(world.get(), me, nerve_find_job(program.get(), job), priority, &argument, n ? 1 : 0);
    }
    std::string next() { return tick(me); }
    std::string save() {
        std::string text(1 << 16, ' ');
        std::size_t size = 0;
        nerve_world_save(world.get(), text.data(), text.size(), &size);
        return text.substr(0, size);
    }
    std::uint64_t hash() {
        std::uint64_t value = 0;
        nerve_world_hash(world.get(), &value);
        return value;
    }

    NerveAgent me;
};

} // namespace

class JobsTest : public QObject {
    Q_OBJECT

private slots:
    void threeOfOnePriorityRunInTheOrderOfPosting() {
        Worker worker;
        QCOMPARE(worker.next(), "=F"s);
        for (const double n : {1, 2, 3})
            QCOMPARE(worker.post("chore", n), NERVE_OK);
        worker.scripts["b"] = "RSRSRS";
        QCOMPARE(worker.next(), "a(1) b(1) =R"s);
        QCOMPARE(worker.next(), "b(1). a(2) b(2) =R"s);
        QCOMPARE(worker.next(), "b(2). a(3) b(3) =R"s);
        QCOMPARE(worker.next(), "b(3). =S"s);
    }

    void anyNumberOfLevelsKeepsItsOrderAndAFullQueueRefuses() {
        Worker worker;
        for (const auto& [n, priority] : {std::pair(1, 0.0), {2, 7.5}, {3, -1}, {4, 7.5}})
            worker.post("chore", n, nerve_number(priority));
        QCOMPARE(worker.post("alarm"), NERVE_ERROR_RANGE);
        std::array<NerveQueuedJob, 4> jobs{};
        std::size_t count = 0;
        nerve_jobs(worker.world.get(), worker.me, jobs.data(), jobs.size(), &count);
        std::string order;
        for (const NerveQueuedJob& job : std::span(jobs).first(count))
            order += job.name + formatNumber(job.arguments[0].as.number);
        QCOMPARE(order, "chore2chore4chore1chore3"s);
        QCOMPARE(worker.read(worker.me, "priority", "jobs"), "7.5 7.5 0 -1"s);
        QCOMPARE(worker.number(worker.me, "refused_jobs"), 1.0);
        QCOMPARE(Worker().post("other"), NERVE_ERROR_RANGE);
        QCOMPARE(Worker().post("none such"), NERVE_ERROR_ARGUMENT);
    }

    void anInterruptedJobResumesWhereItWas() {
        Worker worker;
        worker.post("chore", 1);
        QCOMPARE(worker.next(), "a(1) b(1) =R"s);
        worker.post("chore", 2);
        worker.post("alarm");
        worker.scripts["c"] = "RS";
        QCOMPARE(worker.next(), "b! c =R"s);
        QCOMPARE(worker.read(worker.me, "started", "jobs"), "true true false"s);
        QCOMPARE(worker.next(), "c. b(1) =R"s);
        worker.set(worker.me, "busy", nerve_bool(true));
        QCOMPARE(worker.next(), "b! x =R"s);
        worker.set(worker.me, "busy", nerve_bool(false));
        QCOMPARE(worker.next(), "x! b(1) =R"s);
        QCOMPARE(worker.number(worker.me, "exits"), 0.0);
    }

    void oneInterruptedByItsOwnKindStartsAfreshAndADeathEndsWhatWasBegun() {
        Worker worker;
        worker.post("chore", 1);
        worker.next();
        worker.post("chore", 2, nerve_number(1));
        worker.scripts["b"] = "SR";
        QCOMPARE(worker.next(), "b! a(2) b(2) a(1) b(1) =R"s);
        QCOMPARE(worker.number(worker.me, "exits"), 1.0);
        worker.post("alarm");
        worker.next();
        worker.set(worker.me, "alive", nerve_bool(false));
        QCOMPARE(worker.next(), "c! =F"s);
        worker.next();
        QCOMPARE(worker.number(worker.me, "exits"), 2.0);
    }

    void theTableSaysWhatFollowsSuccessFailureAndAnEmptyQueue() {
        const auto after = [](const char* wanted, const char* script) {
            Worker worker(project(
                "chore",
                "{`id`: `next`, `type`: `next_job`, `job`: `chore`, `arguments`: {`n`: `chore.n + 1`}, `when`: `chore.n < 2`, `after`: `"s +
                    wanted + "`}"));
            worker.scripts["b"] = script;
            worker.post("chore", 1);
            return worker.next().find("b(2)") != std::string::npos;
        };
        QVERIFY(after("success", "S") && !after("success", "F") && after("failure", "F") && !after("failure", "S") &&
                after("end", "F"));
        Worker idle(project("queue", "{`id`: `next`, `type`: `next_job`, `job`: `alarm`}"));
        QCOMPARE(idle.next(), "c =R"s);
        // Jobs that end at once cannot spin.
        idle.scripts["c"] = "S";
        QCOMPARE(idle.next(), "c. c c c c =S"s);
    }

    void postedJobsArriveAtTheNextTickInTheirOrderWithoutAllocation() {
        Project source = project();
        source.graphs.push_back(projectFrom(R"(`graphs`: [{`name`: `boss`, `root`: `three`, `nodes`: [
{`id`: `three`, `type`: `repeat`, `times`: 3, `children`: [`both`]}, {`id`: `both`, `type`: `sequence`, `children`: [`count`, `post`]},
{`id`: `count`, `type`: `set`, `do`: `exits += 1`}, {`id`: `post`, `type`: `post_job`, `job`: `chore`, `to`: `hand`, `arguments`: {`n`: `exits`}}]}])")
                                    .graphs[0]);
        source.vocabulary.attributes.push_back({"hand", "entity"});
        source.brains.push_back({.name = "boss", .graphs = {"boss"}});
        source.kinds.push_back({"boss", "boss"});
        Worker worker(source);
        const NerveAgent boss = worker.spawn(2, "boss");
        QCOMPARE(worker.tick(boss), "=F"s);
        worker.set(boss, "hand", nerve_entity(1));
        const std::size_t before = allocationCount();
        nerve_begin(worker.world.get(), worker.time++);
        nerve_tick(worker.world.get(), boss, nullptr);
        nerve_tick(worker.world.get(), worker.me, nullptr);
        nerve_end(worker.world.get());
        QCOMPARE(allocationCount(), before);
        worker.scripts["b"] = "S";
        QCOMPARE(worker.next(), "a(2) b(2) a(3) b(3) a(4) b(4) =S"s);
    }

    void aSaveAtAnyTickGoesOnAlike() {
        std::mt19937 random(2);
        Worker steady;
        auto relay = std::make_unique<Worker>();
        int interrupted = 0;
        for (int tick = 0; tick < 400; ++tick) {
            const auto draw = random();
            for (Worker* worker : {&steady, relay.get()}) {
                if (draw % 3 == 0)
                    worker->post(draw % 4 == 0 ? "alarm" : "chore",
                                 draw % 4 == 0 ? std::nullopt : std::optional<double>(tick),
                                 nerve_number(static_cast<double>(draw / 16 % 3)));
                worker->set(worker->me, "busy", nerve_bool(draw / 64 % 5 == 0));
                worker->scripts = {{"a", draw / 512 % 2 == 0 ? "S" : "R"},
                                   {"b", draw / 1024 % 3 == 0 ? "S" : "R"},
                                   {"c", draw / 4096 % 2 == 0 ? "F" : "R"}};
                worker->time = tick;
            }
            QCOMPARE(relay->next(), steady.next());
            interrupted += steady.number(steady.me, "count(jobs where started)") > 1 ? 1 : 0;
            const std::string save = relay->save();
            relay = std::make_unique<Worker>();
            NerveError error{};
            QVERIFY2(nerve_world_restore(relay->world.get(), save.data(), save.size(), &error) == NERVE_OK,
                     error.message);
            nerve_find_agent(relay->world.get(), 1, &relay->me);
            QCOMPARE(relay->hash(), steady.hash());
        }
        QVERIFY(interrupted > 20);
    }

    void aMistakeIsNamed() {
        VERIFY_CONTAINS(problemsOf(project("queue", "{`id`: `next`, `type`: `next_job`, `job`: `other`}")),
                        "node next, job: error: this brain has no way to do 'other'");
        VERIFY_CONTAINS(problemsOf(project("queue", "{`id`: `next`, `type`: `next_job`, `job`: `chor`}")),
                        "did you mean 'chore'?");
        VERIFY_CONTAINS(
            problemsOf(project(
                "queue",
                "{`id`: `next`, `type`: `job`, `job`: `alarm`, `children`: [`s`]}, {`id`: `s`, `type`: `succeed`}")),
            "already has a way to do 'alarm'");
        Project twice = project();
        twice.brains[0].graphs.push_back("main");
        VERIFY_CONTAINS(problemsOf(twice), "only one job queue");
    }
};

NERVE_TEST(JobsTest)
#include "jobs_test.moc"
