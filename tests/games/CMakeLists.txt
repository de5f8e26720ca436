find_package(tomlplusplus REQUIRED)

walkerscope_test(ImportTest LINK Walkerscope::logs)
walkerscope_test(FollowTest LINK Walkerscope::logs)
walkerscope_test(SimulatedLogsTest LINK Walkerscope::recordings)
walkerscope_test(RealLogsTest)
walkerscope_test(LogChecksTest)
walkerscope_test(MissionsTest)

walkerscope_library(madeUpSessions
    SOURCES LogPrinter.cpp MadeUpSession.cpp ScoutPlay.cpp
    PUBLIC Walkerscope::takes
    PRIVATE tomlplusplus::tomlplusplus)
walkerscope_test(SpoiledLogsTest LINK Walkerscope::madeUpSessions)

walkerscope_test(InstallTest LINK walkerscope_game Walkerscope::publisher)
target_compile_definitions(InstallTest PRIVATE
    WALKERSCOPE_BINARY_DIR="${PROJECT_BINARY_DIR}" CMAKE_PROGRAM="${CMAKE_COMMAND}" CXX_PROGRAM="${CMAKE_CXX_COMPILER}"
    CXX_FLAGS="${CMAKE_CXX_FLAGS}")
