// What the core's tests share: files, programs, and a scripted game.
#pragma once

#include "core/api/owned.h"
#include "core/project/project.h"
#include "tests/support/registry.h"

#include <QTest>

#include <map>
#include <set>
#include <span>

#define COMPARE_NEAR(actual, expected, tolerance)                                                                      \
    QVERIFY2(                                                                                                          \
        std::abs((actual) - (expected)) <= (tolerance),                                                                \
        qPrintable(QStringLiteral("%1 is not %2").arg(double(actual), 0, 'g', 17).arg(double(expected), 0, 'g', 17)))
#define VERIFY_CONTAINS(text, part)                                                                                    \
    QVERIFY2(std::string(text).find(part) != std::string::npos, std::string(text).c_str())

namespace QTest {
template <>
inline char* toString(const std::string& text) {
    return qstrdup(text.c_str());
}
} // namespace QTest

namespace nerve::test {

using namespace std::string_literals;

// These throw if something is wrong, which fails the test with the reason.
std::string sourcePath(const std::string& relative);
std::string contentsOf(const std::string& path);
Json jsonFrom(const std::string& text);
Project ambush();
std::vector<Project> examples();
// `members` are those of a project file, without its braces, format and version. A ` stands for a double quote.
Project projectFrom(std::string members);
// Every error and warning of checkProject(), one a line.
std::string problemsOf(const Project& project);

struct Finished {
    int status = -1;
    std::string out;
    std::string err;
};
// `program` is relative to the folder of the built programs.
Finished runProgram(const std::string& program, const std::vector<std::string>& arguments,
                    const std::string& input = {});

// A host whose actions follow scripts such as "RRS" and are logged: "a" started, "a." updated, "a!" aborted, "a~"
// winding down.
class Game {
public:
    explicit Game(const Project& project, const NerveWorldConfig* config = nullptr);

    NerveAgent spawn(NerveEntity entity, const char* kind = "it");
    // At (x, y), in a team.
    NerveAgent spawn(NerveEntity entity, const char* kind, const char* team, double x, double y);
    void set(NerveAgent agent, const char* fact, NerveValue value, std::uint32_t row = 0);
    void set(NerveAgent agent, const char* fact, double number) { set(agent, fact, nerve_number(number)); }
    // One tick at the next time. Gives the log and the result, as in "a! b =R".
    std::string tick(NerveAgent agent);
    // As text: "3", "true", "#7" for an entity, "none". Rows are joined by spaces.
    std::string read(NerveAgent agent, const std::string& expression, const std::string& rows = {});
    double number(NerveAgent agent, const std::string& expression) { return std::stod(read(agent, expression)); }

    api::Owned<NerveProgram> program;
    api::Owned<NerveWorld> world;
    std::map<std::string, std::string> scripts; // the last result repeats; without a script an action keeps running
    std::map<std::string, int> windDowns;       // how many more calls an abort takes
    std::string log;
    std::int64_t time = 0;

private:
    NerveResult act(const NerveActionCall& call);
    std::string textOf(const NerveValue& value) const;
};

} // namespace nerve::test
