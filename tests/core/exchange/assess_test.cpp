#include "core/base/text.h"
#include "core/exchange/sheet.h"
#include "core/sim/table_host.h"
#include "tests/core/fixtures.h"

#include <QStringEncoder>

using namespace nerve;
using namespace nerve::test;

namespace {

const std::string header = "name,distance,his_range,his_speed,my_range,my_speed,ttkm,mttk\n";

Checked<Json> assess(const std::string& table) {
    return sim::assessTable(table, "t.csv", "kill-rate", {{"allies", "3"}, {"threshold", "0.75"}});
}

} // namespace

class AssessTest : public QObject {
    Q_OBJECT

private slots:
    void givesThePublishedTablesByTheFormula() {
        const std::string folder = sourcePath("../shared/data/threat/");
        if (!QFile::exists(QString::fromStdString(folder)))
            QSKIP("the published tables are not in ../shared");
        const Json tables = jsonFrom(contentsOf(folder + "expected.json"))["tables"];
        QCOMPARE(tables.size(), 4U);
        for (const std::string& name : tables.keys()) {
            const Json& expected = tables[name];
            const Json actual = *assess(contentsOf(folder + name + ".tsv"));
            QCOMPARE(actual["rows"].size(), expected["rows"].size());
            for (std::size_t row = 0; row < expected["rows"].size(); ++row) {
                QVERIFY(actual["rows"].items()[row]["name"] == expected["rows"].items()[row]["name"]);
                for (const char* column : {"ottk", "hdkpt", "danger", "priority"})
                    COMPARE_NEAR(actual["rows"].items()[row][column].asNumber(),
                                 expected["rows"].items()[row][column].asNumber(), 1e-6);
            }
            COMPARE_NEAR(actual["danger"].asNumber(), expected["danger"].asNumber(), 1e-6);
            QVERIFY(actual["emergency"] == expected["emergency"] && actual["target"] == expected["target"]);
        }
    }

    void theEdgesOfTheFormulaAreFinite() {
        const auto row = [](const char* cells) { return (*assess(header + "x," + cells))["rows"].items().at(0); };
        // In range at speed 0; then out of range at speed 0; harmless; dead at once; and both at once.
        COMPARE_NEAR(row("1,1,0,1,0,10,4")["priority"].asNumber(), 10000 * 0.01 / 1 + 1, 1e-9);
        QCOMPARE(row("9,1,0,1,0,10,4")["ottk"].asNumber(), 1e6);
        QCOMPARE(row("9,1,0,1,0,10,4")["hdkpt"].asNumber(), 0.0);
        QCOMPARE(row("1,1,1,1,1,1e9,4")["danger"].asNumber(), 0.0);
        QVERIFY(row("1,1,1,1,1,10,0")["priority"].asNumber() > 1000);
        QVERIFY(row("0,0,0,0,0,0,0")["priority"].asNumber() > 1000);
        QVERIFY(row("15,30,1,3,1,15,17")["near"] == Json(false) && row("14.9,30,1,3,1,15,17")["near"] == Json(true));
        QVERIFY((*assess(header + "x,1,1,1,1,1,1e9,4"))["target"].isNull());
        QVERIFY((*assess(header))["target"].isNull() && (*assess(header))["danger"] == Json(0));
    }

    void readsATableAsPeopleSaveIt() {
        const Json clean = *assess(header + "Zoë,1500,1,0.7,3,1,12.5,10\nb,5,1,2,3,1,75,1\n");
        const QString tabs = "Threats\tDistance\tHis Range\tHisSpeed\tMY-RANGE\tMy  speed\tTTKM\tMTTK "
                             "(turns)\r\nZoë\t1500\t1\t0.7\t3\t1\t12.5\t10\r\nb\t5\t1\t2\t3\t1\t75\t1";
        const std::string variants[] = {
            tabs.toStdString(),
            "\xEF\xBB\xBF" + tabs.toStdString(),
            tabs.toLatin1().toStdString(),
            QString(tabs).remove('\n').toStdString(),
            QByteArray(QStringEncoder(QStringConverter::Utf16LE, QStringConverter::Flag::WriteBom).encode(tabs))
                .toStdString(),
            "Threats, by name; turn 0\n\nnote;mttk;ttkm;my speed;my range;his speed;his "s +
                "range;distance;name;\n;;;;;;;;\n\"a;\"\"b\"\"\nc\"; 10 "
                ";12,5;1;3;0,7;1;1.500;Zoë;\n\n;1;75;1;3;2;1;5;b\n",
            "sep=,\n" + header + "\"Zoë\",\"1 500\",1,\"0,7\",3,1,\"12,5\",10\n" + header +
                "b,5,1,2,3,1,75,1\nTotal,1505,2,2.7,6,2,87.5,11",
            header + "Zoë,\"1,500\",+1,.7,3,1,1.25E1,10\nb,5,1,2,3,1,75,1\nFrom the last playtest,,,",
        };
        for (const std::string& variant : variants) {
            const Checked<Json> result = assess(variant);
            QVERIFY2(result && *result == clean, (variant + result.diagnostics.errorText()).c_str());
        }
    }

    void namesTheRowAndTheColumnOfAMistake() {
        const std::pair<std::string, const char*> cases[] = {
            {"name,distance,his_range,his_speed,my_range,my_speed,ttkm\n",
             "t.csv:1: error: the header row has no column 'mttk'"},
            {"name,distanse,his_range,his_speed,my_range,my_speed,ttkm,mttk\n", "is 'distanse' meant to be it?"},
            {header + "a,1,1,1,1,1,1,1\n\nDog,far,1,1,1,1,1,1",
             "t.csv:4: error: row 4 ('Dog'), column 'distance': the cell 'far' is not a number"},
            {header + "Dog,-5,1,1,1,1,1,1", "row 2 ('Dog'), column 'distance': -5 is negative"},
            {header + "Dog,5,1,1,1,1,nan,1", "column 'ttkm': the cell 'nan' is not a number"},
            {header + "Dog,5,1,1,1,1,1", "column 'mttk': the cell is empty"},
            {header + "Dog,5,1,0,7,1,1,1,1", "has 9 cells, but the header has 8"},
            {header + "Dog,\"1,500\",1,1,1,1,1,1", "'1,500' could be 1500 or 1.5"},
            {header + "Dog,1.2.3,1,1,1,1,1,1", "'1.2.3' is not a number"},
            {header + "\"Dog,5,1,1,1,1,1,1", "t.csv:2: error: a quote in this row is not closed"},
            {"ttkm," + header, "are both 'ttkm'"},
            {"just words", "no header row was found"},
            {"", "the file is empty"},
            {header + join(std::vector(20001, "a,1,1,1,1,1,1,1"s), "\n"), "limit of 20000 rows"},
        };
        for (const auto& [table, expected] : cases)
            VERIFY_CONTAINS(assess(table).diagnostics.errorText(), expected);
    }

    void anInputCanBeSetForEveryRowAndAlliesDefaultToNone() {
        const std::string table = "name,distance,his_range,his_speed,my_speed,ttkm,mttk\na,5,1,1,1,10,8";
        QCOMPARE(
            (*sim::assessTable(table, "t", "kill-rate", {{"my_range", "3"}}))["rows"].items().at(0)["ottk"].asNumber(),
            2.0 + 8);
        VERIFY_CONTAINS(sim::assessTable(table, "t", "kill-rate", {{"alies", "3"}}).diagnostics.errorText(),
                        "did you mean 'allies'?");
        VERIFY_CONTAINS(sim::assessTable(table, "t", "kill_rate", {}).diagnostics.errorText(),
                        "did you mean 'kill-rate'?");
    }

    void textInCsvStaysText() {
        QCOMPARE(csvText("=1+1"), "'=1+1"s);
        QCOMPARE(csvText("a,\"b\"\n"), "\"a,\"\"b\"\"\n\""s);
    }
};

NERVE_TEST(AssessTest)
#include "assess_test.moc"
