#pragma once

// Each folder of tests is one program, and its first argument names the test: `build/tests/sim CombatTest [FUNCTION]`.
// A test's file has a namespace of its own, since the folder's files are compiled together.

#include <QCoreApplication>
#include <QTest>

namespace walkerscope::test {

using TestMain = int (*)(int argc, char** argv);
bool addTest(const char* name, TestMain run);

} // namespace walkerscope::test

#define WALKERSCOPE_TEST_IN(Test, application)                                                                         \
    const bool added = walkerscope::test::addTest(#Test, [](int argc, char** argv) {                                   \
        const auto running = application;                                                                              \
        Test test;                                                                                                     \
        return QTest::qExec(&test, argc, argv);                                                                        \
    });
#define WALKERSCOPE_TEST(Test) WALKERSCOPE_TEST_IN(Test, QCoreApplication(argc, argv))
