walkerscope_library(desk
    SOURCES Desk.cpp
    PUBLIC Walkerscope::window Walkerscope::testSupport)
target_compile_options(walkerscope_desk PRIVATE -O0)

walkerscope_test(JobsTest DISPLAY LINK Walkerscope::desk)
walkerscope_test(WindowTest DISPLAY LINK Walkerscope::desk)
walkerscope_test(WindowFaultsTest DISPLAY LINK Walkerscope::desk Walkerscope::takes)
walkerscope_test(UnknownTest DISPLAY LINK Walkerscope::desk)
walkerscope_test(EvidenceTest DISPLAY LINK Walkerscope::desk)
walkerscope_test(PictureCommandsTest DISPLAY LINK Walkerscope::recordings Qt6::Gui)

foreach(scale 1.5 2)
    add_test(NAME ClicksAtScale${scale} COMMAND
        ${PROJECT_SOURCE_DIR}/packaging/with-xvfb $<TARGET_FILE:WindowFaultsTest> clicksLandOnTheirWalkerAndTick)
    set_tests_properties(ClicksAtScale${scale} PROPERTIES ENVIRONMENT "QT_SCALE_FACTOR=${scale};XVFB_SCREEN=2800x1600")
endforeach()

# ./dev pictures runs it.
add_executable(Pictures Pictures.cpp)
walkerscope_target_defaults(Pictures)
target_compile_options(Pictures PRIVATE -O0)
target_link_libraries(Pictures PRIVATE Walkerscope::desk)
