// Files and folders of Cataclysm: DDA monsters: their order, their faults, the limits and the report.
#include "core/base/path.h"
#include "core/project/project_file.h"
#include "tests/core/fixtures.h"
#include "tests/core/import/monsters.h"

using namespace nerve;
using namespace nerve::test;

namespace {

// The last copies from m0 through all the others, and comes first.
std::vector<std::string> chainOf(int length, const std::string& key) {
    std::vector<std::string> entries{monster("last", "`copy-from`: `m" + std::to_string(length) + "`")};
    for (int i = length; i > 0; --i)
        entries.push_back("{`type`: `MONSTER`, `" + key + "`: `m" + std::to_string(i) + "`, `copy-from`: `m" +
                          std::to_string(i - 1) + "`, `relative`: {`hp`: 1}}");
    return entries;
}

} // namespace

class ImportMonsterFilesTest : public QObject {
    Q_OBJECT
private slots:
    void modsAreLoadedAfterTheGame() {
        const Folder folder;
        folder.write("a_mod/modinfo.json", "[]");
        folder.write("a_mod/deep/m.json", fileOf({monster("rat", "`copy-from`: `rat`, `relative`: {`hp`: 5}"),
                                                  monster("king", "`copy-from`: `rat`"), monster("bat", "`hp`: 7")}));
        folder.write("game/a.json", fileOf({monster("pup", "`copy-from`: `rat`")}));
        folder.write("game/b.JSON", fileOf({monster("rat"), monster("bat")}));
        const auto imported = importFile(folder.path(""));
        QCOMPARE(factOf(imported, "rat", "health"), 15.0);
        QCOMPARE(factOf(imported, "pup", "health"), 10.0);
        QCOMPARE(factOf(imported, "king", "health"), 15.0);
        QCOMPARE(factOf(imported, "bat", "health"), 7.0);
        QCOMPARE(ignoredOf(imported), "definitions that a later one replaces (1): 'bat'\n"s);
    }

    void aFaultyMonsterIsNamedAndTheRestAreRead() {
        std::vector<std::string> attacks;
        for (int i = 0; i <= 64; ++i)
            attacks.push_back("[`A" + std::to_string(i) + "`, 1]");
        const std::pair<std::string, const char*> cases[] = {
            {monster("m", "`hp`: `9`"), "'m' is left out: 'hp' is text, but must be a number"},
            {monster("m", "`speed`: -1"), "'speed' is -1, but must be from 0 to 1000000000"},
            {monster("m", "`hp`: 1e300"), "must be from 1 to"},
            {monster("m", "`proportional`: {`hp`: -2}"), "must be from 0 to"},
            {monster("m", "`relative`: 3"), "'relative' is a number, but must be an object"},
            {monster("m", "`armor`: [3]"), "'armor' is a list"},
            {monster("m", "`melee_damage`: [{`amount`: 3}]"), "needs a 'damage_type'"},
            {monster("m", "`name`: 3"), "'name' is a number"},
            {monster("m", "`special_attacks`: [[]]"), "a special attack must be"},
            {monster("m", "`special_attacks`: [" + join(attacks, ",") + "]"), "limit of 64"},
            {monster("m", "`copy-from`: 3"), "'copy-from' is a number"},
            {monster("m", "`copy-from`: `gone`"), "it copies from 'gone', which is not in the files"},
            {monster("m", "`copy-from`: `m`"), "it changes a definition that is not in the files"},
            {monster("m", "`abstract`: `n`"), "both 'id' and 'abstract'"},
            {monster(std::string(201, 'm')), "1 to 200 bytes"},
            {"{`type`: `MONSTER`}", "neither 'id' nor 'abstract'"}};
        for (const auto& [faulty, cause] : cases) {
            const auto imported = importEntries({monster("sound"), faulty});
            QVERIFY2(imported && imported->kinds == 1, cause);
            VERIFY_CONTAINS(saidOf(imported), "m.json:2: warning: ");
            VERIFY_CONTAINS(saidOf(imported), cause);
            VERIFY_CONTAINS(ignoredOf(imported), "monsters left out (1)");
            const auto alone = importEntries({faulty});
            QVERIFY(!alone);
            VERIFY_CONTAINS(alone.diagnostics.errorText(), cause);
        }
    }

    void aCycleIsOneWarningAndAFaultyChangeLeavesTheOriginal() {
        const auto imported = importEntries({monster("heir", "`copy-from`: `a`"), monster("a", "`copy-from`: `b`"),
                                             monster("b", "`copy-from`: `a`"), monster("rat"),
                                             monster("rat", "`copy-from`: `rat`, `hp`: true")});
        QCOMPARE(imported.diagnostics.list().size(), std::size_t{2});
        VERIFY_CONTAINS(saidOf(imported), "m.json:3: warning: 'b' is left out, with 2 more that inherit from it: "
                                          "copy-from forms a cycle: 'b' copies 'a' copies 'b'");
        QCOMPARE(imported->kinds, 1);
        QCOMPARE(factOf(imported, "rat", "health"), 10.0);
    }

    void missingParentsMakeOneWarningAFile() {
        const auto imported = importEntries({monster("rat"), monster("a", "`copy-from`: `x`"),
                                             monster("b", "`copy-from`: `y`"), monster("c", "`copy-from`: `c`")});
        QCOMPARE(imported.diagnostics.list().size(), std::size_t{1});
        VERIFY_CONTAINS(saidOf(imported), "m.json:2: warning: 'a' is left out: it copies from 'x'");
        VERIFY_CONTAINS(saidOf(imported), "The same goes for 2 more in this file");
        QCOMPARE(ignoredOf(imported), "monsters left out (3): 'a', 'b', 'c'\n"s);
    }

    void missingHitPointsAreAWarning() {
        const auto imported = importEntries({monster("wisp", "`HP`: 5")});
        QCOMPARE(factOf(imported, "wisp", "health"), 1.0);
        VERIFY_CONTAINS(saidOf(imported), "m.json:1: warning: 'wisp' has no 'hp'");
    }

    void aFileWithoutMonstersIsRefusedWithItsCause() {
        const std::pair<std::string, const char*> cases[] = {
            {"", "m.json:1:1: error: the file is empty"},
            {"[\n{},]", "m.json:2:4: error: JSON allows no comma"},
            {"[\n// rats\n]", "put the remark in a \"//\" field"},
            {"3", "the file holds a number"},
            {"[3, {}]", "no entry has \"type\": \"MONSTER\""},
            {fileOf({"{`type`: `MONSTER`, `abstract`: `a`}"}), "every monster is abstract"},
            {writeProject({}), "needs no import"},
            {std::string(100000, '['), "deeper than the limit of 64"},
            {"[" + join(std::vector<std::string>(1000001, "0"), ",") + "]", "more values than the limit of 1000000"}};
        for (const auto& [text, cause] : cases) {
            const auto imported = importFile(Folder().write("m.json", text));
            QVERIFY2(!imported, cause);
            VERIFY_CONTAINS(imported.diagnostics.errorText(), cause);
        }
        VERIFY_CONTAINS(saidOf(importFile(Folder().path(""))), "the folder has no *.json file");
    }

    void aFolderSurvivesBrokenFilesAndLoops() {
        const Folder folder;
        folder.write("bad.json", "[\n{]");
        folder.write(".hidden.json", "?");
        folder.write("notes.txt", "?");
        folder.write("sub/good.json",
                     fileOf({monster("rat"), monster("rat", "`copy-from`: `rat`, `relative`: {`hp`: 1}")}));
        std::filesystem::resize_file(pathOf(folder.write("huge.json", "")), maxFileBytes + 1);
        std::filesystem::create_directory_symlink("..", pathOf(folder.path("sub/up")));
        std::filesystem::create_symlink("good.json", pathOf(folder.path("sub/again.json")));
        std::filesystem::create_symlink("self.json", pathOf(folder.path("self.json")));
        const auto imported = importFile(folder.path(""));
        QCOMPARE(factOf(imported, "rat", "health"), 11.0);
        VERIFY_CONTAINS(saidOf(imported), "bad.json:2:2: warning: this is not read: ");
        VERIFY_CONTAINS(saidOf(imported), "huge.json: warning: this is not read: the file is larger than the limit");
        QCOMPARE(ignoredOf(imported), "unreadable files (3): 'bad.json', 'huge.json', 'self.json'\n"s);
    }

    void repeatedKeysDoNotStopTheImport() {
        const auto imported =
            importEntries({monster("rat", "`//`: `a`, `hp`: 1, `//`: `b`, `//2`: [], `hp`: 2, `dodge`: 3")});
        QCOMPARE(factOf(imported, "rat", "health"), 2.0);
        QCOMPARE(factOf(imported, "rat", "dodge"), 3.0);
        QCOMPARE(imported.diagnostics.list().size(), std::size_t{1});
        VERIFY_CONTAINS(saidOf(imported), "the key 'hp' is given twice; the last one counts");
        QCOMPARE(ignoredOf(imported), ""s);
    }

    void theContentTellsTheFormatInAnyEncoding() {
        const std::string text = "\r\n" + fileOf({monster("rat", "`hp`: 4,\r\n`name`: `rât`")});
        const QString wide = QChar(0xFEFF) + QString::fromStdString(text);
        const std::string utf16(reinterpret_cast<const char*>(wide.utf16()), 2 * wide.size());
        const std::string object = text.substr(3, text.size() - 4);
        for (const std::string& bytes : {text, "\xEF\xBB\xBF" + text, utf16, object}) {
            const auto imported = importFile(Folder().write("rats.txt", bytes));
            QCOMPARE(kindOf(imported, "rat").help, "rât"s);
            QCOMPARE(imported->project.name + saidOf(imported), "rats"s);
        }
    }

    void longChainsResolveUpToTheLimits() {
        std::vector<std::string> entries = chainOf(19998, "abstract");
        VERIFY_CONTAINS(saidOf(importEntries(entries)), "'m1' is left out, with 19998 more");
        entries.push_back(monster("m0"));
        QCOMPARE(factOf(importEntries(entries), "last", "health"), 10.0 + 19998);
        entries.push_back(monster("extra"));
        VERIFY_CONTAINS(saidOf(importEntries(entries)), "m.json:20001: error: there are more definitions");

        entries = chainOf(4093, "id");
        entries.push_back(monster("m0"));
        const auto full = importEntries(entries);
        QCOMPARE(full.value.value().kinds, 4095);
        QCOMPARE(problemsOf(full->project), ""s);
        entries.push_back(monster("extra"));
        VERIFY_CONTAINS(saidOf(importEntries(entries)), "error: there are more monsters than the limit of 4095");
    }

    void theCommandReportsWhatItIgnoredInGroups() {
        const Folder folder;
        std::vector<std::string> entries{
            monster("a", "`hp`: 1, `color`: `red`, `armor`: {`acid`: 1}, `flags`: [`SHINY`]"),
            monster("b", "`hp`: 1, `color`: `tan`")};
        for (int i = 0; i < 30; ++i)
            entries.push_back(entry("type" + std::to_string(i % 10), "x"));
        const std::string input = folder.write("m.json", fileOf(entries));
        const std::string output = folder.path("p.nerve.json");
        const Finished plain = runProgram("nerve", {"import", folder.path(""), "-o", output});
        VERIFY_CONTAINS(plain.out, "p.nerve.json: 2 kinds, 0 warnings\n");
        VERIFY_CONTAINS(plain.out, "\n  fields (3): 'color' 2, 'armor.acid'\n  flags (1): 'SHINY'\n");
        VERIFY_CONTAINS(plain.out, "'type7' 3, and 2 more\n");
        VERIFY_CONTAINS(loadProject(output).value.value().help, "fields (3): 'color' 2");

        const Json result = jsonFrom(runProgram("nerve", {"import", folder.path(""), "-o", output, "--json"}).out);
        QVERIFY(result["nodes"] == Json(0) && result["kinds"] == Json(2) && result["warnings"] == Json::array());
        const Json& others = result["ignored"].items().at(2);
        QVERIFY(others["what"] == Json("entries of other types") && others["count"] == Json(30));
        QVERIFY(others["names"].size() == 10 && others["names"]["type9"] == Json(3));
        QCOMPARE(runProgram("nerve", {"import", folder.path(""), "-o", input}).status, 1);
        QCOMPARE(contentsOf(input), fileOf(entries));
    }
};

NERVE_TEST(ImportMonsterFilesTest)
#include "import_monster_files_test.moc"
