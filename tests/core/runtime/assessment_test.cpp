#include "tests/core/fixtures.h"

using namespace nerve;
using namespace nerve::test;

namespace {

Project project(const std::string& assessment) {
    return projectFrom(R"(
        `vocabulary`: {`attributes`: [{`name`: `x`},
            {`name`: `spots`, `type`: `table`, `capacity`: 2, `fields`: [{`name`: `at`, `type`: `vector`}]}]},
        `brains`: [{`name`: `b`, `assessments`: [`t`]}], `kinds`: [{`name`: `it`, `brain`: `b`}],
        `assessments`: [{`name`: `t`, )" +
                       assessment + "}]");
}

void know(Game& game, NerveAgent agent, NerveEntity entity, double x) {
    nerve_prop_write(game.world.get(), agent, {entity, NERVE_ENEMY, NERVE_ACKNOWLEDGED});
    nerve_prop_set(game.world.get(), agent, entity, nerve_find_fact(game.program.get(), "x"), 0, nerve_number(x));
}

} // namespace

class AssessmentTest : public QObject {
    Q_OBJECT

private slots:
    void formulasComeInAnyOrder() {
        Game game(project(
            R"(`over`: `hostiles where x > 0`, `columns`: [{`name`: `c`, `value`: `b * 2`}, {`name`: `b`, `value`: `x + 1`}],
            `inputs`: [{`name`: `x`, `value`: `x * 10`}],
            `summaries`: [{`name`: `high`, `value`: `c > 50`}, {`name`: `c`, `value`: `sum(rows, c)`}])"));
        const NerveAgent agent = game.spawn(1);
        know(game, agent, 2, 1);
        know(game, agent, 3, 0);
        know(game, agent, 4, 2);
        game.tick(agent);
        QCOMPARE(game.read(agent, "c", "t"), "22 42"s);
        QCOMPARE(game.read(agent, "t.c", "props"), "22 none 42"s);
        QCOMPARE(game.read(agent, "t.high and t.c == 64"), "true"s);
    }

    // Such a column is worked out once, which must not be tried with one that only looks like it.
    void columnsThatIgnoreTheirRow() {
        Game game(project(R"(`over`: `hostiles where x > 0`, `columns`: [
            {`name`: `total`, `value`: `sum(h in hostiles, h.x)`}, {`name`: `spot`, `value`: `vec(total, 1, 2)`},
            {`name`: `part`, `value`: `x / total`}, {`name`: `twice`, `value`: `part * 2`},
            {`name`: `age`, `value`: `(previous ?? 0) + 1`}])"));
        const NerveAgent agent = game.spawn(1);
        know(game, agent, 2, 0);
        know(game, agent, 3, 1);
        game.tick(agent);
        know(game, agent, 4, 3);
        game.tick(agent);
        QCOMPARE(game.read(agent, "t.total", "props"), "none 4 4"s);
        QCOMPARE(game.read(agent, "spot.x + spot.z", "t"), "6 6"s);
        QCOMPARE(game.read(agent, "twice", "t"), "0.5 1.5"s);
        QCOMPARE(game.read(agent, "age", "t"), "2 1"s);
    }

    void aColumnsMemoryFollowsItsPropAndEndsWithTheFilter() {
        Game game(project(
            R"(`over`: `hostiles where x > 0`, `columns`: [{`name`: `ramp`, `value`: `(previous ?? 0) + x * dt`}])"));
        const NerveAgent agent = game.spawn(1);
        know(game, agent, 2, 1);
        know(game, agent, 3, 10);
        game.tick(agent);
        game.time += 4;
        game.tick(agent);
        QCOMPARE(game.read(agent, "ramp", "t"), "5 50"s);
        nerve_prop_write(game.world.get(), agent, {2, NERVE_ENEMY, NERVE_UNACKNOWLEDGED});
        know(game, agent, 4, 100);
        game.tick(agent);
        QCOMPARE(game.read(agent, "ramp", "t"), "60 100"s);
        know(game, agent, 3, 0);
        game.tick(agent);
        know(game, agent, 3, 10);
        game.tick(agent);
        QCOMPARE(game.read(agent, "ramp", "t"), "10 300"s);
    }

    void summariesRememberWhateverTheirType() {
        Game game(project(R"(`summaries`: [{`name`: `hot`, `value`: `x > if(previous, 2, 5)`},
            {`name`: `first_place`, `value`: `previous ?? vec(x, 0)`}, {`name`: `grudge`, `value`: `previous ?? first(hostiles)`}])"));
        const NerveAgent agent = game.spawn(1);
        std::string history;
        for (const double x : {3, 6, 3, 1, 3}) {
            game.set(agent, "x", x);
            game.tick(agent);
            history += game.read(agent, "t.hot") + " ";
        }
        QCOMPARE(history, "false true true false false "s);
        QCOMPARE(game.read(agent, "t.first_place"), "3,0,0"s);
        know(game, agent, 2, 0);
        game.tick(agent);
        nerve_prop_write(game.world.get(), agent, {2, NERVE_FRIEND, NERVE_ACKNOWLEDGED});
        game.tick(agent);
        QCOMPARE(game.read(agent, "t.grudge"), "#2"s);
    }

    void worksOverATableOfTheVocabulary() {
        Game game(project(R"(`over`: `spot in spots`, `columns`: [{`name`: `far`, `value`: `spot.at * 2`}],
            `summaries`: [{`name`: `pick`, `value`: `best(rows, far.x).at`}])"));
        const NerveAgent agent = game.spawn(1);
        game.set(agent, "spots", 2);
        game.set(agent, "spots.at", nerve_vector(1, 2, 3), 0);
        game.set(agent, "spots.at", nerve_vector(4, 5, 6), 1);
        game.tick(agent);
        QCOMPARE(game.read(agent, "far", "t"), "2,4,6 8,10,12"s);
        QCOMPARE(game.read(agent, "t.pick"), "4,5,6"s);
    }
};

NERVE_TEST(AssessmentTest)
#include "assessment_test.moc"
