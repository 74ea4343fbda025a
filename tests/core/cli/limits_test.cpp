// What passes a limit of docs/limits.md, or never ends, given to the command with little memory and processor time.
#include "core/base/file.h"
#include "core/base/text.h"
#include "core/compile/compile.h"
#include "core/project/project_file.h"
#include "core/sim/spawn_limits.h"
#include "tests/core/outline.h"

#include <QProcess>
#include <QTemporaryDir>

#include <sys/resource.h>

using namespace nerve;
using namespace nerve::test;

namespace {

// Never an instrumented command, as a sanitizer reserves terabytes of addresses.
Finished runCapped(const std::string& text, QStringList arguments = {"run"}) {
    const QTemporaryDir folder;
    const QString path = folder.filePath("p.nerve.json");
    writeFile(path.toStdString(), text);
    QProcess process;
    process.setChildProcessModifier([] {
        const rlimit seconds{30, 30};
        const rlimit bytes{rlim_t{1} << 30U, rlim_t{1} << 30U};
        setrlimit(RLIMIT_CPU, &seconds);
        setrlimit(RLIMIT_AS, &bytes);
    });
    process.start(NERVE_BIN_DIR "/nerve", arguments << path);
    if (!process.waitForFinished(-1) || process.exitStatus() != QProcess::NormalExit)
        throw std::runtime_error("it was killed");
    return {process.exitCode(), process.readAllStandardOutput().toStdString(),
            process.readAllStandardError().toStdString()};
}

std::string repeated(const std::string& text, int times) {
    return join(std::vector(times, text), "");
}

// `bob` runs the outline for three ticks, and has the variable `n`.
Project staged(const std::string& text = "succeed") {
    Project project = outline(text);
    const Project rest = projectFrom(R"(`variables`: [{`name`: `n`, `default`: 0}], `scenarios`: [{`name`: `s`,
        `end`: {`ticks`: 3}, `map`: [`...`, `...`], `agents`: [{`name`: `bob`, `kind`: `it`, `at`: [0, 0]}]}])");
    project.vocabulary.actions.clear();
    project.variables = rest.variables;
    project.scenarios = rest.scenarios;
    return project;
}

template <class Change>
Project stagedWith(Change change) {
    Project project = staged();
    change(project);
    return project;
}

template <class Record>
void addCopies(std::vector<Record>& list, Record record, int count) {
    const std::string stem = record.name;
    for (int i = 0; i < count; ++i) {
        record.name = stem + std::to_string(i);
        list.push_back(record);
    }
}

// Each graph uses the next twice.
Project doubling(int levels, const std::string& leaf) {
    std::string text;
    for (int i = 1; i <= levels; ++i)
        text += "sequence(" + repeated("subtree[graph=" + std::to_string(i) + "] ", 2) + ") ";
    return staged(text + leaf);
}

// Each machine enters its state three times in its first tick.
Project nestedHooks(int levels) {
    std::string text = "succeed";
    for (int i = 0; i < levels; ++i) {
        const std::string id = "s" + std::to_string(i);
        text = "state_machine(state[id=" + id + "](transition[to=" + id + "] transition[after=end;to=" + id +
               "] on_enter[id=h" + id + "](" + text + ") succeed))";
    }
    return staged(text);
}

Project nestedSums(int capacity) {
    Project project = staged("condition[id=sums;test=sum(a in t,sum(b in t,sum(c in t,a.v+b.v+c.v)))>0]");
    project.vocabulary.attributes = projectFrom("`vocabulary`: {`attributes`: [{`name`: `t`, `type`: `table`, "
                                                "`fields`: [{`name`: `v`}], `capacity`: " +
                                                std::to_string(capacity) + "}]}")
                                        .vocabulary.attributes;
    return project;
}

// 20,000 props of over 60 cells come to more than 9 MiB.
Project heavyAgents(int count) {
    return stagedWith([&](Project& project) {
        addCopies(project.vocabulary.attributes, {"f"}, 60);
        project.kinds[0].propCapacity = 20000;
        project.scenarios[0].agents[0].count = count;
    });
}

Project directed(const std::string& tree, int ticks) {
    Project project = staged("succeed " + tree);
    project.brains.push_back({.name = "boss", .graphs = {"1"}});
    project.brains.back().isDirector = true;
    project.kinds.push_back({"boss", "boss"});
    project.kinds.push_back({"coin"});
    project.scenarios[0].director.emplace().kind = "boss";
    project.scenarios[0].end.ticks = ticks;
    return project;
}

} // namespace

class LimitsTest : public QObject {
    Q_OBJECT

private slots:
    void pastALimitComesARefusalThatNamesIt_data() {
        QTest::addColumn<std::string>("text");
        QTest::addColumn<std::string>("refusal");
        const auto row = [](const char* name, const Project& project, const std::string& refusal) {
            QTest::newRow(name) << writeProject(project) << refusal;
        };
        QTest::newRow("file size") << writeProject(staged()) + std::string(32 << 20, ' ') << "limit of 32 MiB"s;
        QTest::newRow("nested JSON") << std::string(1000000, '[') << "limit of 64"s;
        row("expression length", staged("condition[test=" + std::string(10001, '1') + "]"), "limit of 10000");
        row("expression depth", staged("condition[test=" + repeated("not ", 201) + "true]"), "limit of 200");
        row("node depth", staged(repeated("inverter(", 256) + "succeed" + repeated(")", 256)), "limit of 256");
        row("doubling subtrees", doubling(60, "succeed"),
            "graph 0: error: with its subtrees written out, the brain passes the limit of 100000 nodes");
        row("doubling texts", doubling(14, "succeed[id=" + std::string(100000, 'a') + "]"),
            "graph 0: error: with its subtrees written out, the brain passes the limit of 32 MiB");
        row("hooks", nestedHooks(9),
            "node hs0: error: state machines nest in on enter and on exit deeper than the limit of 8");
        row("summaries", nestedSums(1001),
            "node sums, test: error: with full tables, these nested summaries pass the limit");
        row("map", stagedWith([](Project& p) { p.scenarios[0].map = {std::string(2049, '.')}; }), "from 1 to 2048");
        row("declarations", stagedWith([](Project& p) { addCopies(p.kinds, {"k"}, 4096); }), "limit of 4096");
        row("agents", stagedWith([](Project& p) {
                Placement crowd = p.scenarios[0].agents[0];
                crowd.count = 1000;
                addCopies(p.scenarios[0].agents, crowd, 17);
            }),
            "at most 16384 agents");
        row("one agent's state", stagedWith([](Project& p) {
                addCopies(p.vocabulary.attributes, {"f"}, 110);
                p.kinds[0].propCapacity = 20000;
            }),
            "limit of 16 MiB");
        row("all agents' state", heavyAgents(120),
            "scenario s: error: the agents' state together passes the limit of 1024 MiB; one 'it'");
        row("teams' state", stagedWith([](Project& p) {
                Variable shared = p.variables[0];
                shared.scope = "team";
                addCopies(p.variables, shared, 1500);
                addCopies(p.teams, {"t"}, 1500);
            }),
            "all teams together pass the limit of 16 MiB");
        row("names in all brains", stagedWith([](Project& p) {
                addCopies(p.variables, p.variables[0], 4000);
                addCopies(p.brains, p.brains[0], 4000);
            }),
            "limit of 2000000 names");
    }

    void pastALimitComesARefusalThatNamesIt() {
        QFETCH(std::string, text);
        QFETCH(std::string, refusal);
        const Finished run = runCapped(text);
        VERIFY_CONTAINS(run.err, refusal);
        QCOMPARE(run.status, 1);
    }

    void whatIsJustWithinALimitRuns() {
        for (const Project& project :
             {doubling(14, "succeed"), nestedHooks(8), nestedSums(1000),
              staged(repeated("inverter(", 255) + "succeed" + repeated(")", 255)),
              stagedWith([](Project& p) { p.scenarios[0].map.assign(2048, std::string(2048, '.')); })}) {
            const Finished run = runCapped(writeProject(project));
            QCOMPARE(run.err, ""s);
            VERIFY_CONTAINS(run.out, "time is up after 3 ticks");
        }
    }

    void whatNeverEndsIsNamedOnceAndTheRunGoesOn_data() {
        QTest::addColumn<std::string>("text");
        QTest::addColumn<std::string>("warning");
        const auto row = [](const char* name, const Project& project, const std::string& warning) {
            QTest::newRow(name) << writeProject(project) << warning;
        };
        const std::string rounds = "bob reaches the limit of 10000 rounds in one tick, at 0/spin.";
        row("repeat", staged("repeat[id=spin;times=-1](succeed)"), "at tick 0, " + rounds);
        row("retry, later", staged("sequence(condition[test=time>0] retry[id=spin;times=-1](fail))"),
            "at tick 1, " + rounds);
        row("around a short loop", staged("repeat[id=spin;times=-1](repeat[times=3](succeed))"), rounds);
        row("inside a short loop", staged("repeat[times=3](repeat[id=spin;times=-1](succeed[guard=true]))"), rounds);
        row("behind a guard", staged("repeat[id=spin;times=-1;guard=true](succeed)"), rounds);
        row("a wide body", staged("repeat[id=spin;times=-1](sequence(" + repeated("succeed ", 300) + "))"), rounds);
        row("spawns at once", directed("repeat[times=2000](place_item[id=send;kind=coin;at=vec(1,1)])", 3),
            "at tick 0, director reaches the limit of 1024 spawns in one tick, at 1/send.");
        row("a count without end", directed("spawn[id=send;kind=it;at=vec(1,1);count=1e9]", 3),
            "at tick 0, director has asked for 1000 spawns that found no room, at 1/send.");
        // Five tiles are free, so ticks 0 to 4 find room.
        row("spawns without room", directed("spawn[id=send;kind=it;at=vec(1,1)]", 1100),
            "at tick 1004, director has asked for 1000 spawns that found no room, at 1/send.");
        // With bob and the director, 16,382 fit.
        row("items for ever", directed("repeat[times=500](place_item[id=send;kind=coin;at=vec(1,1)])", 35),
            "at tick 32, director spawns past the limit of 16384 agents and items in a run, at 1/send.");
    }

    void whatNeverEndsIsNamedOnceAndTheRunGoesOn() {
        QFETCH(std::string, text);
        QFETCH(std::string, warning);
        const Finished run = runCapped(text);
        VERIFY_CONTAINS(run.err, warning);
        QCOMPARE(std::ranges::count(run.err, '\n'), 1);
        VERIFY_CONTAINS(run.out, "time is up");
    }

    void aBatchListsAnEndlessLoopAmongItsFindings() {
        const Finished batch = runCapped(writeProject(staged("repeat[id=spin;times=-1](succeed)")),
                                         {"batch", "--runs", "2", "--jobs", "1", "--json"});
        const Json finding = jsonFrom(batch.out)["findings"].items().at(0);
        QCOMPARE(finding["fault"].asText(), "endless"s);
        QCOMPARE(finding["node"].asText(), "0/spin"s);
    }

    void loopsThatTakeTimeOrEndAreNotNamed() {
        for (const char* text :
             {"repeat[times=-1](wait[duration=1])", "repeat[times=9000](succeed)",
              "state_machine(state[id=a](transition[to=b;after=end] succeed) state[id=b](transition[to=a] succeed))"})
            QCOMPARE(runCapped(writeProject(staged(text))).err, ""s);
    }

    // Those who have left do not count.
    void aSpawnFindsNoRoomOnceAllAgentsHaveTheirShareOfMemory() {
        const runtime::Program program = compile::compileProject(heavyAgents(1)).value.value();
        sim::State state;
        state.bodies.resize(120, {.kind = 0});
        QVERIFY(sim::hasRoomFor(0, program, state));
        for (sim::Body& body : state.bodies)
            body.present = true;
        QVERIFY(!sim::hasRoomFor(0, program, state));
    }
};

NERVE_TEST(LimitsTest)

#include "limits_test.moc"
