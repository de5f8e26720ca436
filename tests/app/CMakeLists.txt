walkerscope_test(cli/FileCommandsTest LINK Walkerscope::export PkgConfig::LibZip)
walkerscope_test(cli/LiveCommandsTest LINK Walkerscope::reports)
walkerscope_test(cli/OutputsTest LINK Walkerscope::export PkgConfig::LibZip)
walkerscope_thread_tests(FileCommandsTest LiveCommandsTest)

walkerscope_test(hunt/ProofTest LINK Walkerscope::takes)
walkerscope_test(hunt/HuntTest LINK Walkerscope::takes)
walkerscope_test(reports/BugReportTest LINK Walkerscope::takes)

walkerscope_library(desk
    SOURCES window/Desk.cpp
    PUBLIC Walkerscope::window Walkerscope::testSupport)
target_compile_options(walkerscope_desk PRIVATE -O0)

walkerscope_test(window/JobsTest DISPLAY LINK Walkerscope::desk)
walkerscope_test(window/WindowTest DISPLAY LINK Walkerscope::desk)
walkerscope_test(window/WindowFaultsTest DISPLAY LINK Walkerscope::desk Walkerscope::takes)
walkerscope_test(window/UnknownTest DISPLAY LINK Walkerscope::desk)
walkerscope_test(window/EvidenceTest DISPLAY LINK Walkerscope::desk)
walkerscope_test(cli/PictureCommandsTest DISPLAY LINK Walkerscope::export Qt6::Gui)

foreach(scale 1.5 2)
    add_test(NAME ClicksAtScale${scale} COMMAND
        ${PROJECT_SOURCE_DIR}/packaging/with-xvfb $<TARGET_FILE:WindowFaultsTest> clicksLandOnTheirWalkerAndTick)
    set_tests_properties(ClicksAtScale${scale} PROPERTIES ENVIRONMENT "QT_SCALE_FACTOR=${scale};XVFB_SCREEN=2800x1600")
endforeach()

# ./dev pictures runs it.
add_executable(Pictures window/Pictures.cpp)
walkerscope_target_defaults(Pictures)
target_compile_options(Pictures PRIVATE -O0)
target_link_libraries(Pictures PRIVATE Walkerscope::desk)
