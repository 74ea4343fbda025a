// Lets many Qt Test classes share one executable, which keeps linking quick.
#pragma once

#include <QObject>

#include <memory>

namespace nerve::test {

using Factory = std::unique_ptr<QObject> (*)();

// `file` names the suite: tests/core/expr/syntax_test.cpp is run as "syntax_test".
bool registerSuite(const char* file, Factory factory);

// Runs the suite that the first argument names, passing Qt Test the rest; without one, runs every suite.
int runSuites(int argc, char** argv);

} // namespace nerve::test

#define NERVE_TEST(Suite)                                                                                              \
    [[maybe_unused]] static const bool registered##Suite =                                                             \
        nerve::test::registerSuite(__FILE__, []() -> std::unique_ptr<QObject> { return std::make_unique<Suite>(); });
