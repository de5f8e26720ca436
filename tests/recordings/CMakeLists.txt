walkerscope_test(ReadingTest LINK Walkerscope::reports)
walkerscope_test(DamageTest LINK Walkerscope::export)
walkerscope_test(BundleFormatTest LINK Walkerscope::export PkgConfig::LibZip)
walkerscope_test(CaptureTest LINK Walkerscope::reports)
walkerscope_test(PublishersTest LINK walkerscope_sdk Walkerscope::capture Walkerscope::export)
walkerscope_test(NamesTest LINK Walkerscope::analysis Walkerscope::export)
walkerscope_thread_tests(ReadingTest DamageTest BundleFormatTest CaptureTest)

walkerscope_test(import/ImportTest LINK Walkerscope::import Walkerscope::export)
walkerscope_test(import/FollowTest LINK Walkerscope::import Walkerscope::export)
walkerscope_test(import/SimulatedLogsTest LINK Walkerscope::export)
walkerscope_test(import/RealLogsTest)
walkerscope_test(import/LogChecksTest)
walkerscope_test(import/MissionsTest)

walkerscope_library(madeUpSessions
    SOURCES import/LogPrinter.cpp import/MadeUpSession.cpp import/ScoutPlay.cpp
    PUBLIC Walkerscope::takes
    PRIVATE tomlplusplus::tomlplusplus)
walkerscope_test(import/SpoiledLogsTest LINK Walkerscope::madeUpSessions)
