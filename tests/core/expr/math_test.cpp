#include "core/expr/math.h"
#include "tests/core/fixtures.h"

#include <cmath>
#include <random>

using namespace nerve;
using namespace nerve::test;

class MathTest : public QObject {
    Q_OBJECT

private slots:
    void agreesWithTheSystemLibraryToAFewDigitsShortOfAll() {
        std::mt19937 random(1);
        std::uniform_real_distribution<double> any(-1, 1);
        for (int i = 0; i < 20000; ++i) {
            const double x = any(random) * std::pow(10, i % 4 - 1);
            const double y = any(random) * 5;
            COMPARE_NEAR(math::exp(x) / std::exp(x), 1, 1e-15);
            COMPARE_NEAR(math::log(std::abs(x)), std::log(std::abs(x)), 4e-15);
            COMPARE_NEAR(math::sin(x * 1000), std::sin(x * 1000), 1e-15);
            COMPARE_NEAR(math::cos(x), std::cos(x), 1e-15);
            COMPARE_NEAR(math::atan2(y, x), std::atan2(y, x), 1e-15);
            COMPARE_NEAR(math::pow(std::abs(x), y) / std::pow(std::abs(x), y), 1, 1e-13);
        }
    }

    void isExactWherePeopleExpectIt() {
        QVERIFY(math::pow(2, 10) == 1024 && math::pow(-2, 3) == -8 && math::pow(2, -2) == 0.25 &&
                math::pow(9, 0.5) == 3);
        QVERIFY(math::exp(0) == 1 && math::log(1) == 0 && math::sin(0) == 0 && math::cos(0) == 1);
        QVERIFY(math::cosDegrees(90) == 0 && math::sinDegrees(-90) == -1 && math::cosDegrees(540) == -1);
    }
};

NERVE_TEST(MathTest)
#include "math_test.moc"
