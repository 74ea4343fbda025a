#include "core/base/file.h"
#include "core/base/text.h"
#include "core/debug/recording.h"
#include "core/project/project_file.h"
#include "core/sim/simulation.h"
#include "tests/core/fixtures.h"

#include <QTemporaryDir>

using namespace nerve;
using namespace nerve::test;

namespace {

std::string textOf(const NerveValue& value) {
    std::vector<double> numbers{static_cast<double>(value.type)};
    if (value.type == NERVE_MEMBER)
        numbers.insert(numbers.end(), {static_cast<double>(value.enumeration), static_cast<double>(value.as.member)});
    else if (value.type == NERVE_VECTOR)
        numbers.insert(numbers.end(), {value.as.vector.x, value.as.vector.y, value.as.vector.z});
    else if (value.type == NERVE_TAGS)
        numbers.insert(numbers.end(), {static_cast<double>(value.enumeration), static_cast<double>(value.as.tags)});
    else if (value.type != NERVE_ABSENT)
        numbers.push_back(value.type == NERVE_BOOL     ? value.as.boolean
                          : value.type == NERVE_NUMBER ? value.as.number
                                                       : static_cast<double>(value.as.entity));
    std::string text;
    for (const double number : numbers)
        text += " " + formatNumber(number);
    return text + "\n";
}

std::string textOf(NerveEvent event, std::span<const NerveValue> arguments) {
    std::string text = std::to_string(event.id) + " " + std::to_string(arguments.size()) + "\n";
    for (const NerveValue& argument : arguments)
        text += textOf(argument);
    return text;
}

template <class Entities>
std::string listOf(const Entities& entities) {
    std::string text = std::to_string(entities.size());
    for (const auto entity : entities)
        text += " " + std::to_string(entity);
    return text + "\n";
}

// The feed holds only what a game knows: facts, answers and results. The decisions are kept apart, to compare.
struct Transcript final : sim::Journal {
    void created(NerveEntity entity, const std::string& kind) override {
        feed += "create " + std::to_string(entity) + " " + kind + "\n";
    }
    void destroyed(NerveEntity entity) override { feed += "destroy " + std::to_string(entity) + "\n"; }
    void set(NerveEntity entity, const std::string& fact, std::uint32_t row, const NerveValue& value) override {
        feed += "set " + std::to_string(entity) + " " + fact + " " + std::to_string(row) + textOf(value);
    }
    void posted(NerveEntity entity, NerveEvent event, std::span<const NerveValue> arguments) override {
        feed += "post " + std::to_string(entity) + " " + textOf(event, arguments);
    }
    void passed(NerveEntity entity, const NerveVector& point) override {
        feed += "pass " + std::to_string(entity) + textOf(nerve_vector(point.x, point.y, point.z));
    }
    void sounded(NerveEntity source, const NerveSound& sound) override {
        feed += "sound " + std::to_string(source) +
                textOf(nerve_vector(sound.position.x, sound.position.y, sound.position.z)) +
                formatNumber(sound.radius) + " " + formatNumber(sound.muffling) + " " +
                textOf(sound.call, {sound.arguments, sound.argument_count}) +
                listOf(std::span(sound.about, sound.about_count));
    }
    void directing(int tick, NerveEntity director) override {
        feed += "direct " + std::to_string(tick) + " " + std::to_string(director) + "\n";
    }
    void thinking(int tick, std::span<const int> entities) override {
        feed += "think " + std::to_string(tick) + " " + listOf(entities);
        decisions += "tick " + std::to_string(tick) + "\n";
    }
    void answered(const NerveQueryCall& call, const NerveValue& answer) override {
        feed += "answer "s + call.name + textOf(answer);
    }
    void acted(const NerveActionCall& call, NerveResult result) override {
        feed += "result " + std::to_string(result) + "\n";
        decisions += std::to_string(call.entity) + " " + call.name + " " + std::to_string(call.phase);
        for (const NerveValue& argument : std::span(call.arguments, call.argument_count))
            if (argument.type == NERVE_ENTITY || argument.type == NERVE_MEMBER)
                decisions +=
                    " " + std::to_string(argument.type == NERVE_ENTITY ? argument.as.entity : argument.as.member);
        decisions += "\n";
    }

    std::string feed = "query line_of_sight\nquery walls_between\n";
    std::string decisions;
};

Transcript simulate(const Project& project, const std::string& scenario, std::uint64_t seed) {
    Transcript transcript;
    for (const Action& action : project.vocabulary.actions)
        if (!action.standIn)
            transcript.feed += "action " + action.name + "\n";
    for (const Query& query : project.vocabulary.queries)
        if (query.name.starts_with("can_") || query.name == "find_place" || query.name == "last_open")
            transcript.feed += "query " + query.name + "\n";
    const auto simulation = std::move(*sim::Simulation::create(project, {scenario, seed}, &transcript));
    while (!simulation->finished())
        simulation->step();
    std::uint64_t hash = 0;
    nerve_world_hash(simulation->minds().world(), &hash);
    transcript.decisions += "hash " + std::to_string(hash) + "\n";
    return transcript;
}

} // namespace

class SameDecisionsTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() {
        QCOMPARE(runProgram("nerve", {"export", sourcePath("resources/examples/ambush.nerve.json"), "--format",
                                      "runtime", "-o", exported()})
                     .status,
                 0);
    }

    void aCProgramFedTheSimulatorsFactsDecidesAlikeOnEveryTick() {
        for (const char* scenario : {"road", "standoff"}) {
            for (const std::uint64_t seed : {1, 2, 3}) {
                const Transcript transcript = simulate(ambush(), scenario, seed);
                const Finished replay = runProgram(
                    "../tests/replay-host",
                    {exported(), scenario == "road"s ? "straight" : "tile", std::to_string(seed)}, transcript.feed);
                QCOMPARE(replay.err, ""s);
                QCOMPARE(replay.out, transcript.decisions);
                for (const char* action : {" attack 0", " warn 0", " throw 0", " flee 0", "tick 20\n"})
                    VERIFY_CONTAINS(replay.out, action);
            }
        }
    }

    void soDoesItWithTurnsSoundsSpawnsJobsAndADirector() {
        const std::pair<std::string, std::vector<const char*>> cases[] = {
            {"robots", {" call 0", " drain 0", " spawn 0"}}, {"alien", {" move_to 0"}}};
        for (const auto& [name, actions] : cases) {
            const std::string source = sourcePath("resources/examples/" + name + ".nerve.json");
            const std::string file = m_folder.filePath("other.runtime.json").toStdString();
            QCOMPARE(runProgram("nerve", {"export", source, "--format", "runtime", "-o", file}).status, 0);
            Project project = loadProject(source).value.value();
            Scenario& scenario = project.scenarios[0];
            scenario.end.ticks = 150;
            const Transcript transcript = simulate(project, scenario.name, 1);
            const Finished replay = runProgram(
                "../tests/replay-host", {file, scenario.distance.empty() ? project.distance : scenario.distance, "1"},
                transcript.feed);
            QCOMPARE(replay.err, ""s);
            QVERIFY(replay.out == transcript.decisions);
            QCOMPARE(transcript.feed.find("direct 149") != std::string::npos, name == "alien");
            for (const char* action : actions)
                VERIFY_CONTAINS(replay.out, action);
        }
    }

    void withAnotherThresholdItDoesNot() {
        Transcript transcript = simulate(ambush(), "standoff", 1);
        transcript.feed.insert(transcript.feed.find("think"), "set 1 threshold 0 2 50\n");
        QVERIFY(runProgram("../tests/replay-host", {exported(), "tile", "1"}, transcript.feed).out.find("1 warn") ==
                std::string::npos);
        VERIFY_CONTAINS(transcript.decisions, "1 warn");
    }

    void theCExampleOpensTheStandoffAsTheSimulatorDoes() {
        const Finished example = runProgram("nerve-c-example", {exported()});
        QCOMPARE(example.status, 0);
        auto recording = debug::Recording::start(ambush(), {"standoff"}, {{"threat.danger"}});
        int compared = 0;
        for (const debug::Sample& sample : recording->extend().samples) {
            if (sample.subject >= 0)
                continue;
            VERIFY_CONTAINS(example.out, recording->info().entities[sample.agent].name + ": danger " +
                                             QString::number(sample.value, 'f', 4).toStdString());
            ++compared;
        }
        QCOMPARE(compared, 4);
        VERIFY_CONTAINS(example.out, "archer: attack zombie, crossbow\npike1: warn\npike1: throw bandit, molotov\n");
    }

private:
    std::string exported() const { return m_folder.filePath("ambush.runtime.json").toStdString(); }

    QTemporaryDir m_folder;
};

NERVE_TEST(SameDecisionsTest)
#include "same_decisions_test.moc"
