#include "core/base/text.h"
#include "tests/core/fixtures.h"

using namespace nerve;
using namespace nerve::test;

namespace {

Project project() {
    return projectFrom(R"(
        `vocabulary`: {
          `enumerations`: [{`name`: `Mood`, `members`: [`calm`, `angry`, `afraid`]}],
          `attributes`: [
            {`name`: `health`, `default`: 50}, {`name`: `unset`},
            {`name`: `mood`, `type`: `Mood`, `default`: `calm`, `private`: true},
            {`name`: `moods`, `type`: `set of Mood`, `default`: [`angry`, `afraid`]},
            {`name`: `rival`, `type`: `entity`}, {`name`: `nobody`, `type`: `entity`},
            {`name`: `weapons`, `type`: `table`, `capacity`: 4,
             `fields`: [{`name`: `ammo`, `private`: true}, {`name`: `damage`}]}]},
        `teams`: [{`name`: `us`, `enemies`: [`them`]}, {`name`: `them`}],
        `brains`: [{`name`: `b`, `senses`: {`cones`: [{`range`: 10}]}}],
        `kinds`: [{`name`: `it`, `brain`: `b`,
                   `facts`: {`weapons`: [{`damage`: 5, `ammo`: 6}, {`damage`: 10, `ammo`: 0}, {`damage`: 2}]}}])");
}

} // namespace

class LanguageTest : public QObject {
    Q_OBJECT

private slots:
    void computes_data() {
        QTest::addColumn<QString>("expression");
        QTest::addColumn<QString>("expected");
        const char* const cases[][2] = {
            {"1 + 2 * 3", "7"},
            {"(1 + 2) * 3", "9"},
            {"8 / 4 / 2", "1"},
            {"7 - 2 - 1", "4"},
            {"2 ^ 3 ^ 2", "512"},
            {"-2 ^ 2", "-4"},
            {"2 ^ -1", "0.5"},
            {"-7 % 3", "2"},
            {"1.5e2 + .5", "150.5"},
            {"- -health", "50"},
            {"not 1 > 2 and true", "true"},
            {"true or false and false", "true"},
            {"!(1 < 2) || 2 <= 2 && 3 != 3", "false"},
            {"min(3, 1, 2) + max(3, 5)", "6"},
            {"clamp(7, 0, 5) + clamp(-1, 0, 5)", "5"},
            {"mean(1, none, 5)", "3"},
            {"abs(-2) + floor(1.9) + ceil(1.1) + round(2.5) + sign(-9) + sqrt(16)", "11"},
            {"if(health < 30, 1, 2)", "2"},
            {"if(health > 30, none, 2)", "none"},
            // Absence
            {"1 / 0", "none"},
            {"sqrt(-1)", "none"},
            {"log(0)", "none"},
            {"1e308 * 10", "none"},
            {"unset + 1", "none"},
            {"unset ^ 0", "none"},
            {"min(unset, 1)", "none"},
            {"max(1, unset)", "none"},
            {"unset ?? 4 * 2", "8"},
            {"unset ?? 3 < 4", "true"},
            {"health ?? 0", "50"},
            {"unset < 1 or unset >= 1", "false"},
            {"unset != 0", "true"},
            {"unset == none", "true"},
            {"exists(health)", "true"},
            {"if_declared(mana) ?? 9", "9"},
            {"if_declared(health)", "50"},
            {"nobody.alive == false", "true"},
            // Vectors
            {"vec(1, 2) + vec(3, 4, 5) * 2", "7,10,10"},
            {"-(2 * vec(1, 2) / 4)", "-0.5,-1,0"},
            {"length(vec(3, 4))", "5"},
            {"normalize(vec(0, 3, 4))", "0,0.6,0.8"},
            {"normalize(vec(0, 0))", "none"},
            {"flat(vec(1, 2, 3))", "1,2,0"},
            {"flat(vec(1 / 0, 2, 3)).z", "none"},
            {"cross(vec(1, 2, 3), vec(4, 5, 6))", "-3,6,-3"},
            {"dot(vec(1, 2, 3), vec(4, 5, 6))", "32"},
            {"distance(position, vec(6, 8))", "10"},
            {"vec(1, 2).y", "2"},
            {"vec(1, unset)", "none"},
            {"vec(1, 2) == vec(1, 2) and vec(1, 2) != vec(0, 2) and vec(1, 2) != vec(1, 2, 3)", "true"},
            {"if(false, vec(1, 1), vec(2, 3))", "2,3,0"},
            // Members and sets
            {"mood == calm and 'angry' != mood and mood == Mood.calm", "true"},
            {"if(true, 'angry', mood)", "angry"},
            {"moods has angry and not moods has calm", "true"},
            {"moods has tags(angry, afraid) and moods != tags(angry)", "true"},
            // Tables
            {"count(weapons)", "3"},
            {"count(weapons where damage > 4)", "2"},
            {"count(weapons, damage > 9)", "1"},
            {"sum(weapons, damage)", "17"},
            {"sum(weapons, ammo)", "6"},
            {"mean(weapons, ammo)", "3"},
            {"min(weapons, damage)", "2"},
            {"max(weapons where damage > 99, damage)", "none"},
            {"best(weapons, damage).ammo", "0"},
            {"least(weapons, 1).damage", "5"},
            {"first(weapons where ammo != 0 and damage < 5).damage", "2"},
            {"best(weapons where false, 1).damage", "none"},
            {"any(weapons, damage == 10) and not all(weapons, damage > 2)", "true"},
            {"all(weapons where false, false)", "true"},
            {"sum(a in weapons, count(b in weapons where b.damage > a.damage))", "3"},
            {"count(w in weapons where w != best(weapons, damage))", "2"},
            // Props
            {"count(hostiles) + 10 * count(friends)", "12"},
            {"best(hostiles, health)", "#3"},
            {"best(hostiles, health).distance", "5"},
            {"sum(hostiles, health - self.health)", "10"},
            {"sum(h in hostiles, max(h.weapons, damage))", "20"},
            {"max(hostiles, count(f in friends where distance(f.position, position) < 2))", "1"},
            {"rival.health", "20"},
            {"nobody.health", "none"},
            {"count(nobody.weapons)", "0"},
            {"rival == least(hostiles, health)", "true"},
            {"count(props where status == acknowledged and flags has ever_seen and it != self.rival)", "2"},
        };
        for (const auto& pair : cases)
            QTest::newRow(pair[0]) << pair[0] << pair[1];
    }

    void computes() {
        QFETCH(QString, expression);
        QFETCH(QString, expected);
        Game game(project());
        const NerveAgent me = game.spawn(1, "it", "us", 0, 0);
        game.set(game.spawn(2, "it", "them", 1, 0), "health", 20);
        game.set(game.spawn(3, "it", "them", 3, 4), "health", 90);
        game.spawn(4, "it", "us", 0, 1);
        game.set(me, "rival", nerve_entity(2));
        game.tick(me);
        QCOMPARE(game.read(me, expression.toStdString()), expected.toStdString());
    }

    void pointsAtTheMistake_data() {
        QTest::addColumn<QString>("expression");
        QTest::addColumn<QString>("expected");
        const char* const cases[][2] = {
            {"1 + helth", "column 5: unknown name 'helth'; did you mean 'health'?"},
            {"health <", "column 9: a value is missing at the end"},
            {"(1 + 2", "column 1: this '(' is not closed"},
            {"1 + 2)", "column 6: this ')' has no '('"},
            {"health = 3", "column 8: '=' does not compare; write '=='"},
            {"1 < health < 3", "column 12: comparisons do not chain"},
            {"health 3", "column 8: an operator is missing"},
            {"0,5", "column 2: a ',' belongs between"},
            {"3x", "column 1: '3x' is not a number"},
            {"1e999", "column 1: '1e999' is not a number"},
            {"true AND false", "column 6: write 'and' in lower case"},
            {"", "column 1: the expression is empty"},
            {"mood == 'é' or §", "column 16: '§' cannot be used"},
            {"mood == 'calm", "column 9: this quote is not closed"},
            {"1 + true", "column 5: this is true or false, but a number is needed"},
            {"health and true", "column 1: this is a number, but true or false is needed"},
            {"rival and true", "test it with exists(...)"},
            {"mood == clam", "column 9: there is no Mood 'clam'; did you mean 'calm'?"},
            {"mood < 1", "column 1: this is a member of Mood"},
            {"if(true, 1, mood)", "column 13: this is a member of Mood, but a number"},
            {"cuont(hostiles)", "did you mean 'count'?"},
            {"clamp(1, 2)", "too few arguments; write clamp(number, low, high)"},
            {"count(health)", "column 7: this is a number, but a table is needed"},
            {"hostiles", "this is a table, not one value"},
            {"hostiles.health", "summarise it, as in max(hostiles, health)"},
            {"first(weapons)", "this is a whole row"},
            {"rival.helth", "column 7: there is no field 'helth'; did you mean 'health'?"},
            {"sum(w in weapons, damage)", "write w.damage"},
            {"health.x", "which has no fields"},
            {"rival.mood", "column 7: 'mood' is private"},
            {"sum(rival.weapons, ammo)", "column 20: 'ammo' is private"},
            {"previous", "belongs in the formulas of an assessment"},
            {"hostiles where true", "pick rows for a summary"},
            {"sum(props, sum(props, sum(props, sum(props, count(props)))))",
             "summaries nest deeper than the limit of 4"},
        };
        for (const auto& pair : cases)
            QTest::newRow(pair[0]) << pair[0] << pair[1];
    }

    void pointsAtTheMistake() {
        QFETCH(QString, expression);
        QFETCH(QString, expected);
        VERIFY_CONTAINS(api::createWatch(*Game(project()).program, expression.toStdString()).diagnostics.errorText(),
                        expected.toStdString());
    }

    void refusesWhatIsTooLongOrTooDeep() {
        const Game game(project());
        const auto problem = [&](const std::string& text) {
            return api::createWatch(*game.program, text).diagnostics.errorText();
        };
        VERIFY_CONTAINS(problem(std::string(10001, '1')), "limit of 10000");
        VERIFY_CONTAINS(problem(std::string(4000, '(') + "1" + std::string(4000, ')')), "limit of 200");
        VERIFY_CONTAINS(problem(std::string(9000, '-') + "health"), "limit of 200");
        VERIFY_CONTAINS(problem(join(std::vector(4000, "1"s), "+")), "limit of 200");
        QCOMPARE(problem(join(std::vector(150, "rival.health"s), "+")), ""s);
    }
};

NERVE_TEST(LanguageTest)
#include "language_test.moc"
