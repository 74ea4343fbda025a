#include "core/base/text.h"
#include "tests/core/fixtures.h"

#include <cmath>
#include <random>

using namespace nerve;
using namespace nerve::test;

namespace {

constexpr double absent = std::numeric_limits<double>::quiet_NaN();
constexpr double rowValues[] = {3, absent, -1};

Project project() {
    return projectFrom(R"(
        `vocabulary`: {`attributes`: [{`name`: `a`, `default`: 2.5}, {`name`: `gone`},
                                      {`name`: `t`, `type`: `table`, `capacity`: 3, `fields`: [{`name`: `v`}]}]},
        `kinds`: [{`name`: `it`, `facts`: {`t`: [{`v`: 3}, {}, {`v`: -1}]}}])");
}

// An expression, and its meaning in plain C++ given the innermost row's `v`.
struct Made {
    std::string text;
    std::function<double(double)> value;
};

class Generator {
public:
    Made number(int depth, bool inRow) {
        if (depth == 0)
            return leaf(inRow);
        const unsigned form = pick(9);
        if (form == 8 && m_summaries < 3)
            return summary(depth);
        const Made a = number(depth - 1, inRow);
        const Made b = number(static_cast<int>(pick(depth)), inRow);
        const auto infix = [&](const char* symbol, auto apply) -> Made {
            return {"(" + a.text + symbol + b.text + ")", [=](double v) {
                        const double result = apply(a.value(v), b.value(v));
                        return std::isfinite(result) ? result : absent;
                    }};
        };
        switch (form) {
        case 0:
            return infix(" + ", std::plus<>());
        case 1:
            return infix(" - ", std::minus<>());
        case 2:
            return infix(" * ", std::multiplies<>());
        case 3:
            return infix(" / ", std::divides<>());
        case 4:
            return infix(" ?? ", [](double x, double y) { return std::isnan(x) ? y : x; });
        case 5:
            return {"max(" + a.text + ", " + b.text + ")", [=](double v) {
                        return std::isnan(a.value(v) + b.value(v)) ? absent : std::max(a.value(v), b.value(v));
                    }};
        default:
            const Made test = truth(depth - 1, inRow);
            return {"if(" + test.text + ", " + a.text + ", " + b.text + ")",
                    [=](double v) { return test.value(v) != 0 ? a.value(v) : b.value(v); }};
        }
    }

private:
    unsigned pick(unsigned count) { return static_cast<unsigned>(m_random() % count); }

    Made leaf(bool inRow) {
        if (inRow && pick(2) == 0)
            return {"v", [](double v) { return v; }};
        const std::pair<const char*, double> leaves[] = {{"0", 0},   {"1", 1},   {"-3", -3},      {"0.1", 0.1},
                                                         {"a", 2.5}, {"a", 2.5}, {"gone", absent}};
        const auto leaf = leaves[pick(7)];
        return {leaf.first, [=](double) { return leaf.second; }};
    }

    Made truth(int depth, bool inRow) {
        const unsigned form = pick(depth == 0 ? 4 : 7);
        const Made a = form < 4 ? number(depth, inRow) : truth(depth - 1, inRow);
        const Made b = form < 4 ? number(0, inRow) : truth(depth - 1, inRow);
        const char* const symbols[] = {" < ", " >= ", " == ", " != ", " and ", " or ", " or not "};
        return {"(" + a.text + symbols[form] + b.text + ")", [=](double v) {
                    const double x = a.value(v);
                    const double y = b.value(v);
                    const bool outcomes[] = {
                        x < y, x >= y, x == y, x != y, x != 0 && y != 0, x != 0 || y != 0, x != 0 || y == 0};
                    return outcomes[form] ? 1.0 : 0.0;
                }};
    }

    Made summary(int depth) {
        ++m_summaries;
        const bool sums = pick(2) == 0;
        const Made filter = truth(depth - 1, true);
        const Made term = number(depth - 1, true);
        --m_summaries;
        return {(sums ? "sum(t where " : "min(t where ") + filter.text + ", " + term.text + ")", [=](double) {
                    double result = sums ? 0 : absent;
                    for (const double v : rowValues)
                        if (const double x = term.value(v); filter.value(v) != 0 && !std::isnan(x))
                            result = sums ? result + x : std::fmin(result, x);
                    return result;
                }};
    }

    std::mt19937 m_random{1};
    int m_summaries = 0;
};

} // namespace

class RandomExpressionTest : public QObject {
    Q_OBJECT

private slots:
    void bytecodeAgreesWithPlainEvaluation() {
        Game game(project());
        const NerveAgent agent = game.spawn(1);
        Generator generator;
        for (int i = 0; i < 3000; ++i) {
            const Made made = generator.number(1 + i % 5, false);
            const double expected = made.value(0);
            const std::string actual = game.read(agent, made.text);
            QVERIFY2(actual == (std::isnan(expected) ? "none" : formatNumber(expected)),
                     (made.text + " gave " + actual).c_str());
        }
    }

    void tokensInAnyOrderCompileOrAreRefusedWithAPlace() {
        Game game(project());
        const NerveAgent agent = game.spawn(1);
        const QStringList tokens =
            QStringLiteral(
                "1 a gone t v t.v it self props none true ( ( ) ) , . + - ^ ?? == < and not in where has 'x' "
                "if( sum(t, best(t, count( first(props) vec( min( exists( tags( if_declared( position line_of_sight(")
                .split(' ');
        std::mt19937 random(2);
        int compiled = 0;
        for (int i = 0; i < 30000; ++i) {
            QString text;
            for (auto left = 1 + random() % 7; left > 0; --left)
                text += tokens[static_cast<int>(random() % tokens.size())] + ' ';
            text += QString(std::max(0LL, text.count('(') - text.count(')')), ')');
            const auto watch = api::createWatch(*game.program, text.toStdString());
            compiled += watch ? 1 : 0;
            if (watch)
                QCOMPARE(api::readWatch(game.world.get(), agent, watch->get()).size(), 1U);
            else
                VERIFY_CONTAINS(watch.diagnostics.errorText(), "column ");
        }
        QVERIFY(compiled > 300);
    }
};

NERVE_TEST(RandomExpressionTest)
#include "random_expression_test.moc"
