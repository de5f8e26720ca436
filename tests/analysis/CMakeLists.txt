find_package(tomlplusplus REQUIRED)

walkerscope_library(takes
    SOURCES Take.cpp
    PUBLIC Walkerscope::hunt Walkerscope::testSupport
    PRIVATE tomlplusplus::tomlplusplus)

walkerscope_test(ChecksTest LINK Walkerscope::takes)
walkerscope_test(ImperfectDataTest LINK Walkerscope::takes)
walkerscope_test(QuestionsTest LINK Walkerscope::takes)
walkerscope_test(BugReportTest LINK Walkerscope::takes)
walkerscope_test(ProofTest LINK Walkerscope::takes)
walkerscope_test(HuntTest LINK Walkerscope::takes)
