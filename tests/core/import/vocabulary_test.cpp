// `nerve import --vocabulary`.
#include "core/base/text.h"
#include "core/project/project_file.h"
#include "tests/core/fixtures.h"
#include "tests/core/import/folder.h"

#include <QTest>

#include <algorithm>

namespace nerve::test {
namespace {

struct Studio {
    Folder folder;
    std::string project = folder.write("game.nerve.json", writeProject(projectFrom(R"(
      `vocabulary`: {`attributes`: [{`name`: `health`, `default`: 80, `help`: `Left.`}, {`name`: `unused`}],
                     `events`: [{`name`: `bell`}],
                     `actions`: [{`name`: `flee`, `stand_in`: {`duration`: `3`}, `parameters`: [{`name`: `speed`, `default`: 2}]}]},
      `graphs`: [{`name`: `main`, `root`: `run`, `nodes`: [{`id`: `run`, `type`: `action`, `action`: `flee`, `guard`: `health < 5`}]}],
      `brains`: [{`name`: `b`, `graphs`: [`main`]}], `kinds`: [{`name`: `k`, `brain`: `b`}])")));

    Finished take(std::string lists, const std::vector<std::string>& more = {}) const {
        std::ranges::replace(lists, '`', '"');
        const std::string file =
            folder.write("engine.json", R"({"format": "nerve-project", "version": 1, "vocabulary": {)" + lists + "}}");
        std::vector<std::string> arguments{"import", "--vocabulary", file, "-o", project};
        arguments.insert(arguments.end(), more.begin(), more.end());
        return runProgram("nerve", arguments);
    }
};

} // namespace

class VocabularyTest : public QObject {
    Q_OBJECT
private slots:
    void aProjectThatDoesNotExistIsMade() {
        const Studio team;
        QVERIFY(QFile::remove(QString::fromStdString(team.project)));
        QCOMPARE(team.take("`attributes`: [{`name`: `ammo`}]").status, 0);
        QCOMPARE(join(namesOf(loadProject(team.project)->vocabulary.attributes), " "), "ammo");
    }

    void theGamesListsReplaceTheProjectsAndTheDesignersWorkStays() {
        const Studio team;
        const std::string lists = R"(`attributes`: [{`name`: `health`}, {`name`: `ammo`}], `events`: [{`name`: `shot`}],
                                     `actions`: [{`name`: `flee`, `parameters`: [{`name`: `speed`}]}])";
        const Finished first = team.take(lists);
        QCOMPARE(first.status, 0);
        VERIFY_CONTAINS(first.out, "removed    attribute unused");
        const Vocabulary now = loadProject(team.project)->vocabulary;
        QCOMPARE(join(namesOf(now.attributes), " ") + "; " + join(namesOf(now.events), " "), "health ammo; bell shot");
        QVERIFY(now.attributes[0].initial.asNumber() == 80 && now.attributes[0].help == "Left.");
        QVERIFY(now.actions[0].standIn.value().duration == "3" && now.actions[0].parameters[0].initial.asNumber() == 2);
        VERIFY_CONTAINS(team.take(lists).out, "has this vocabulary already");
    }

    void whatWouldBreakIsNamedAndWrittenOnlyByForce() {
        const Studio team;
        const std::string before = contentsOf(team.project);
        const std::string renamed = "`attributes`: [{`name`: `hp`}]";
        const Finished refused = team.take(renamed, {"--json"});
        QCOMPARE(refused.status, 1);
        const Json breaks = jsonFrom(refused.out)["breaks"];
        QCOMPARE(breaks.size(), 1U);
        VERIFY_CONTAINS(breaks.items()[0]["where"].asText(), "node run");
        VERIFY_CONTAINS(breaks.items()[0]["message"].asText(), "unknown name 'health'");
        QCOMPARE(contentsOf(team.project), before);
        QCOMPARE(team.take(renamed, {"--force"}).status, 0);
        QCOMPARE(loadProject(team.project)->vocabulary.attributes.at(0).name, "hp");
        // What was broken before does not hold up the next change.
        QCOMPARE(team.take("`events`: [{`name`: `shot`}]").status, 0);
    }

    void aMistakeInTheDeclarationsChangesNothing() {
        const Studio team;
        const std::string before = contentsOf(team.project);
        VERIFY_CONTAINS(team.take("").err, "declares nothing");
        VERIFY_CONTAINS(team.take("`atributes`: [{`name`: `a`}]").err, "did you mean 'attributes'?");
        QCOMPARE(team.take("`events`: [{`name`: `bell`, `params`: []}]").status, 1);
        QCOMPARE(team.take("`events`: [{`name`: `bell`}, {`name`: `bell`}]").status, 1);
        QCOMPARE(contentsOf(team.project), before);
    }
};

NERVE_TEST(VocabularyTest)

} // namespace nerve::test

#include "vocabulary_test.moc"
