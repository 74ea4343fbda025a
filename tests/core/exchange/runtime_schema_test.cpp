#include "core/exchange/reference.h"
#include "core/exchange/runtime_export.h"
#include "tests/core/fixtures.h"

using namespace nerve;
using namespace nerve::test;

namespace {

// The first key that the schema forbids or does not know, or that it requires in vain. A node's settings lie in rules
// that only a full validator follows.
std::string strayKey(const Json& value, const Json& schema) {
    for (const Json& wanted : schema["required"].items())
        if (!value.find(wanted.asText()))
            return wanted.asText();
    for (std::size_t i = 0; i < value.size(); ++i) {
        const Json& part = value.isArray() ? schema["items"] : schema["properties"][value.keys()[i]];
        if (schema.find("properties") && !schema.find("allOf") && !part.isObject())
            return value.keys()[i];
        if (std::string stray = strayKey(value.items()[i], part); !stray.empty())
            return stray;
    }
    return {};
}

} // namespace

class RuntimeSchemaTest : public QObject {
    Q_OBJECT

private slots:
    void theFileIsUpToDate() {
        QCOMPARE(contentsOf(sourcePath("resources/schema/runtime.schema.json")), runtimeSchema());
    }

    void everyExamplesExportHasOnlyItsKeys() {
        const Json schema = jsonFrom(runtimeSchema());
        for (const Project& example : examples()) {
            const Json exported = jsonFrom(*exportRuntime(example));
            QCOMPARE(strayKey(exported, schema), ""s);
            QVERIFY(exported["format"] == schema["properties"]["format"]["const"]);
            QVERIFY(exported["version"] == schema["properties"]["version"]["const"]);
        }
    }

    void whatOnlyProjectsHaveIsForbidden() {
        const Json keys = jsonFrom(runtimeSchema())["properties"];
        for (const char* key : {"includes", "scenarios", "tests", "layout"})
            QVERIFY2(keys[key] == Json(false), key);
        QVERIFY(keys["assessments"]["items"]["properties"]["preset"] == Json(false));
        QVERIFY(keys["kinds"]["items"]["properties"]["extends"] == Json(false));
    }

    void itGivesTheDefaultsThatAnExportLeavesOut() {
        const Json keys = jsonFrom(runtimeSchema())["properties"];
        QCOMPARE(keys["takeover"]["default"].asText(), "abort_first"s);
        QCOMPARE(keys["variables"]["items"]["properties"]["type"]["default"].asText(), "number"s);
        QCOMPARE(keys["vocabulary"]["properties"]["queries"]["items"]["properties"]["type"]["default"].asText(),
                 "bool"s);
    }
};

NERVE_TEST(RuntimeSchemaTest)
#include "runtime_schema_test.moc"
