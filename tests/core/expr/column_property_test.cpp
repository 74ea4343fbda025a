// Random columns over random props: a column at a time must give the very bits of the bytecode.
#include "core/api/objects.h"
#include "core/base/random.h"
#include "core/compile/compile.h"
#include "core/expr/columns/column_machine.h"
#include "core/runtime/assessment/assess.h"
#include "tests/core/fixtures.h"

using namespace nerve;
using namespace nerve::test;

namespace {

// A capital letter in a pattern stands for an expression: Number, Bool, Vector, Entity, Set, or Weapon's number.
class Writer {
public:
    std::string write(char type, int depth) {
        static const std::map<char, std::vector<std::string>> leaves{
            {'N', {"x", "y", "self.x", "distance", "0", "1", "2", "0.5", "1e308", "(0 * -1)", "spot.x", "gone"}},
            {'B', {"flag", "self.flag", "true", "false", "(faction == enemy)"}},
            {'V', {"spot", "self.spot", "position"}},
            {'E', {"id", "foe", "self.foe"}},
            {'S', {"traits", "self.traits"}},
            {'W', {"w.power", "w.reach"}}};
        static const std::map<char, QStringList> patterns{
            {'N',
             QStringLiteral(
                 "(N + N);(N - N);(N * N);(N / N);(N % N);(N ^ N);(N ^ 2);(-N);(N ?? N);if(B, N, N);if(B, N, none);"
                 "min(N, N);max(N, N, N);mean(N, N);clamp(N, N, N);abs(N);sqrt(N);floor(N);exp(N);atan2(N, N);"
                 "dot(V, V);length(V);distance(V, V);V.y;E.x;sum(w in arms, W);max(w in arms where B, W);"
                 "mean(w in self.arms, W);count(w in arms where W > N);best(w in arms, W).reach;"
                 "least(w in E.arms, W).power;first(w in arms where W < N).power;count(p in props where p.x > N);"
                 "mean(p in hostiles where N <= p.y, p.x);least(p in props where not p.flag and self.flag, p.y).x;"
                 "max(p in friends where p.y != self.y, p.x);sum(w in arms where w.reach < N, w.power);"
                 "sum(p in hostiles, sum(w in p.arms, W))")
                 .split(';')},
            {'B', QStringLiteral("(N < N);(N >= N);(N == N);(N != N);(B and B);(B or B);(not B);(B == B);if(B, B, B);"
                                 "(B ?? B);exists(N);exists(E);(V == V);(E == E);(S has S);(S == S);"
                                 "any(w in arms where W > N);all(w in self.arms, W > N or B)")
                      .split(';')},
            {'V', QStringLiteral("(V + V);(V - V);(V * N);(V / N);vec(N, N);cross(V, V);normalize(V);flat(V);"
                                 "if(B, V, V);(V ?? V)")
                      .split(';')},
            {'E', QStringLiteral("if(B, E, E);(E ?? E);E.foe").split(';')},
            {'S', QStringLiteral("if(B, S, S);if(B, S, tags(big, S))").split(';')},
            {'W', QStringLiteral("(W * N);(W + W);if(B, W, N)").split(';')}};
        if (depth == 0 || below(5) == 0)
            return leaves.at(type)[below(leaves.at(type).size())];
        std::string text;
        for (const char c : patterns.at(type)[static_cast<int>(below(patterns.at(type).size()))].toStdString())
            text += leaves.contains(c) ? write(c, depth - 1) : std::string(1, c);
        return text;
    }

    NerveValue number() {
        constexpr double numbers[] = {0, -0.0, 1, 2, -3, 0.25, 7.5, 1e308, -1e308, 1e-320};
        return below(6) == 0 ? nerve_absent() : nerve_number(numbers[below(std::size(numbers))]);
    }
    std::size_t below(std::size_t limit) { return m_random.next() % limit; }

private:
    Random m_random{1};
};

Project projectOf(Writer& writer, int round) {
    Project project = projectFrom(R"(
        `vocabulary`: {`enumerations`: [{`name`: `Trait`, `members`: [`big`, `quick`]}],
            `attributes`: [{`name`: `x`}, {`name`: `y`}, {`name`: `gone`}, {`name`: `flag`, `type`: `bool`},
                {`name`: `spot`, `type`: `vector`}, {`name`: `foe`, `type`: `entity`},
                {`name`: `traits`, `type`: `set of Trait`},
                {`name`: `arms`, `type`: `table`, `capacity`: 3, `fields`: [{`name`: `power`}, {`name`: `reach`}]}]},
        `brains`: [{`name`: `b`, `assessments`: [`t`]}], `kinds`: [{`name`: `it`, `brain`: `b`}],
        `assessments`: [{`name`: `t`, `over`: `props`}])");
    project.distance = round % 2 == 0 ? "tile" : "straight";
    const int depth = 1 + round % 4;
    project.assessments[0].over += " where flag or " + writer.write('B', 2);
    project.assessments[0].columns = {{"n", writer.write('N', depth)},
                                      {"b", writer.write('B', depth)},
                                      {"v", writer.write('V', depth)},
                                      {"e", writer.write('E', depth)},
                                      {"again", "sum(w in arms, w.power * n) + " + writer.write('N', depth)},
                                      {"memory", "if(b, (previous ?? 1) + n, v.x)"}};
    return project;
}

void scatter(Game& game, NerveAgent agent, Writer& writer) {
    for (NerveEntity entity = 1, last = 2 + writer.below(13); entity <= last; ++entity) {
        const auto set = [&](const char* name, NerveValue value, std::uint32_t row = 0) {
            if (entity == 1)
                return game.set(agent, name, value, row);
            QCOMPARE(
                nerve_prop_set(game.world.get(), agent, entity, nerve_find_fact(game.program.get(), name), row, value),
                NERVE_OK);
        };
        if (entity > 1)
            nerve_prop_write(game.world.get(), agent,
                             {entity, writer.below(2) == 0 ? NERVE_ENEMY : NERVE_FRIEND, NERVE_ACKNOWLEDGED});
        set("x", writer.number());
        set("y", writer.number());
        set("flag", writer.below(4) == 0 ? nerve_absent() : nerve_bool(writer.below(3) > 0));
        for (const char* name : {"spot", "position"})
            set(name, writer.below(5) == 0 ? nerve_absent()
                                           : nerve_vector(writer.number().as.number, writer.number().as.number, 1));
        set("foe", writer.below(4) == 0 ? nerve_absent() : nerve_entity(writer.below(16)));
        NerveValue traits{};
        nerve_find_member(game.program.get(), "Trait", "big", &traits);
        traits.type = NERVE_TAGS;
        traits.as.tags = writer.below(4);
        set("traits", writer.below(4) == 0 ? nerve_absent() : traits);
        const std::size_t arms = writer.below(4);
        set("arms", nerve_number(static_cast<double>(arms)));
        for (std::uint32_t row = 0; row < arms; ++row)
            for (const char* name : {"arms.power", "arms.reach"})
                set(name, writer.number(), row);
    }
}

} // namespace

class ColumnPropertyTest : public QObject {
    Q_OBJECT

private slots:
    void columnsGiveTheBitsOfTheBytecode() {
        constexpr int rounds = 1000;
        Writer writer;
        int byColumns = 0;
        for (int round = 0; round < rounds; ++round) {
            const Project project = projectOf(writer, round);
            std::string text = project.assessments[0].over;
            for (const Formula& column : project.assessments[0].columns)
                text += "\n" + column.value;
            // Summaries may nest too deeply.
            if (!compile::compileProject(project))
                continue;
            Game game(project);
            const NerveAgent handle = game.spawn(1);
            const runtime::Agent& agent = game.world->state.population[handle.index];
            const runtime::Assessment& assessment = agent.brain->assessments[0];
            byColumns += assessment.whole ? 1 : 0;
            for (int tick = 0; tick < 3 && assessment.whole; ++tick) {
                scatter(game, handle, writer);
                runtime::Thought thought = game.world->state.thoughtOf(agent);
                const auto rowCount = static_cast<std::uint32_t>(agent.cells[assessment.table.cell].bits);
                const expr::RowBatch rows(assessment.table.row(0), assessment.table.stride, rowCount);
                expr::ColumnMachine common(thought.machine, expr::ColumnMachine::Instructions::common);
                common.run(assessment.whole->columns, rows);

                const std::span cells(agent.cells, agent.brain->cellCount);
                std::vector<expr::Cell> other(cells.begin(), cells.end());
                for (std::uint32_t row = 0; row < rowCount; ++row)
                    assessRow(thought, assessment, assessment.table.row(row));
                std::swap_ranges(cells.begin(), cells.end(), other.begin());
                assess(thought, assessment);
                QVERIFY2(std::ranges::equal(cells, other), text.c_str());
                for (std::uint32_t lane = 0; lane < rows.count; ++lane)
                    for (const auto& [cell, at] : assessment.whole->columns.results)
                        if (other[rows.cells[lane] + assessment.memberCell].isTrue())
                            QVERIFY2(common.at(at, lane) == other[rows.cells[lane] + cell], text.c_str());
            }
        }
        QVERIFY2(byColumns > rounds * 9 / 10, std::to_string(byColumns).c_str());
    }

    // A traced agent goes row by row.
    void choicesForEachRowDecideAsWhenTraced() {
        Writer writer;
        std::set<std::string> targets;
        for (int round = 0; round < 150; ++round) {
            Project project = projectOf(writer, 0);
            project.variables = {{.name = "target", .type = "entity"}};
            project.brains[0].graphs = {"main"};
            const auto node = [](const char* id, const char* type, std::vector<std::string> children, Json settings) {
                return Node{.id = id, .type = type, .children = std::move(children), .settings = std::move(settings)};
            };
            project.graphs = {{.name = "main", .root = "top"}};
            project.graphs[0].nodes = {
                node("top", "reasoner", {"each"}, Json().set("select", round % 2 == 0 ? "highest" : "weighted")),
                node("each", "choice", {"base", "curve", "noise", "aim"},
                     Json().set("each", "props where flag or " + writer.write('B', 1))),
                node("base", "tuning", {}, Json().set("value", writer.write('N', 2))),
                node("curve", "curve", {}, Json().set("input", writer.write('N', 1)).set("y_shift", 0.1)),
                node("noise", "noise", {}, Json().set("amount", 0.5)),
                node("aim", "set", {}, Json().set("do", "target = id"))};
            Game plain(project);
            Game traced(project);
            const NerveAgent agent = plain.spawn(1);
            traced.spawn(1);
            nerve_trace_agent(traced.world.get(), agent, true);
            QVERIFY(plain.program->compiled.brains[0].rows[0].inputs);
            for (int tick = 0; tick < 3; ++tick) {
                Writer twin = writer;
                scatter(plain, agent, writer);
                scatter(traced, agent, twin);
                QCOMPARE(plain.tick(agent), traced.tick(agent));
                QCOMPARE(plain.read(agent, "target"), traced.read(agent, "target"));
                targets.insert(plain.read(agent, "target"));
            }
        }
        QVERIFY(targets.size() > 10);
    }
};

NERVE_TEST(ColumnPropertyTest)
#include "column_property_test.moc"
