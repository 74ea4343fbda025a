#include "tests/support/registry.h"

#include <QFileInfo>
#include <QTest>

#include <map>

namespace nerve::test {
namespace {

std::map<QString, Factory>& suites() {
    static std::map<QString, Factory> all;
    return all;
}

} // namespace

bool registerSuite(const char* file, Factory factory) {
    return suites().emplace(QFileInfo(QString::fromUtf8(file)).baseName(), factory).second;
}

int runSuites(int argc, char** argv) {
    if (argc < 2) {
        int failures = 0;
        for (const auto& suite : suites())
            failures += QTest::qExec(suite.second().get(), argc, argv);
        return failures > 0 ? 1 : 0;
    }
    const auto suite = suites().find(QString::fromUtf8(argv[1]));
    if (suite == suites().end()) {
        qWarning("There is no suite '%s'.", argv[1]);
        return 2;
    }
    argv[1] = argv[0];
    return QTest::qExec(suite->second().get(), argc - 1, argv + 1);
}

} // namespace nerve::test
